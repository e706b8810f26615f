"""The cards of an RPG Maker save. Plugins often raise the engine's upper limits, so those are only notes."""

def database(file, otherwise = None):
    """Element n of each of these files describes id n."""
    return names("#", name = "name", file = file + ".json", otherwise = otherwise)

ACTORS = database("Actors", otherwise = names("actors._data.#", name = "_name"))

def amount(label, path, note = ""):
    return field(label, path, min = 0, whole = True, note = note)

def stock(title, path, file):
    return card(title, [rows(path + ".*", names = database(file), columns = [amount("Count", "")], new = 1, count = "")])

def numbered(title, key, column):
    """The engine stores these only up to the last one that was set, with null for any that was not."""
    return card(title, [rows(key + "._data.#", names = names(key + ".#", file = "System.json"), columns = [column], all = True)])

overview(
    cards = [
        card("Party", [
            amount("Gold", "party._gold"),
            amount("Steps", "party._steps"),
            field("Map", "map._mapId", names = database("MapInfos"), read_only = True),
            rows("party._actors.#", id = "", names = ACTORS, new = 0),
        ]),
        stock("Items", "party._items", "Items"),
        stock("Weapons", "party._weapons", "Weapons"),
        stock("Armour", "party._armors", "Armors"),
        card(
            "Characters",
            note = "The game works the level out again from experience after the next gain, so change both.",
            parts = [rows("actors._data.#", label = "_name", names = ACTORS, columns = [
                field("Level", "_level", min = 1, whole = True),
                field("HP", "_hp", min = 0),
                field("MP", "_mp", min = 0),
            ])],
        ),
        card("Experience", [rows("actors._data.#._exp.*", names = database("Classes"), columns = [field("Experience", "", min = 0)])]),
        numbered("Switches", "switches", field("On", "", default = False)),
        numbered("Variables", "variables", field("Value", "", default = 0)),
        card("Skills", [rows("actors._data.#._skills.#", id = "", names = database("Skills"), new = 0)]),
    ],
    # Later releases of MV write a list as {"@c": id, "@a": [...]}, and number each object. "@" is an object's class.
    wrappers = ["@a"],
    ignore = ["@c", "@r", "@"],
    folders = ["../data", "data", "../www/data", "www/data"],
    game = names("gameTitle", file = "System.json"),
    build = "system._versionId",
)
