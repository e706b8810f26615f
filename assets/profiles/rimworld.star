"""RimWorld. The game upgrades its own saves on loading, so there are no steps."""

def is_save(file):
    # The Multiplayer mod's zip, and each of its members once unpacked.
    if file.has("info.ReplayInfo.rwVersion") or file.has("ReplayInfo.rwVersion"):
        return True
    if file.file_name.endswith("_save") and file.has("li.things"):
        return True
    return file.has("savegame.meta.gameVersion") and file.has("savegame.game.tickManager")

# In the Multiplayer mod's zip, the game and each map are members of their own.
GAMES = ["savegame.game.", "*.savegame.game."]
THINGS = ["savegame.game.maps.li.#.things.thing.#", "li.things.thing.#", "*.li.things.thing.#"] + [game + "world.worldPawns.*.li.#" for game in GAMES]

# A pawn may be inside a casket, a corpse, a drop pod or another's arms, and that inside another.
HOLDERS = ["", ".innerContainer.innerList.li.#", ".*.innerContainer.innerList.li.#"]
PAWNS = [thing + outer + inner for thing in THINGS for outer in HOLDERS for inner in HOLDERS if outer or not inner]

def length(save, path):
    return save.count(path + ".li.#") if save.kind(path) == "dict" else 0

def check_pair(save, owner, first, second):
    if not save.has(owner + first) or not save.has(owner + second):
        return
    firsts = length(save, owner + first)
    seconds = length(save, owner + second)
    if firsts != seconds:
        save.error(
            owner + second,
            "The lists %s and %s are paired by position, but have %d and %d items." % (first, second, firsts, seconds),
            advice = "Add or delete the item at the same position in both.",
        )

def check_paired_lists(save):
    # The game stores every dictionary as two lists.
    for keys in save.paths_to("", "keys"):
        check_pair(save, keys.removesuffix("keys"), "keys", "values")
    for meta in ["savegame.meta.", "world/000_save.savegame.meta."]:
        check_pair(save, meta, "modIds", "modNames")
        check_pair(save, meta, "modIds", "modSteamIds")

SAVES = "Ludeon Studios/RimWorld by Ludeon Studios/Saves"

profile(
    name = "rimworld",
    title = "RimWorld",
    recognise = is_save,
    envelope = [field("Game version", "savegame.meta.gameVersion"), field("Game version", "info.ReplayInfo.rwVersion")],
    # Players name their faction, settlements and colonists. Nothing in a save tells their names from the game's own.
    private = [game + path for game in GAMES for path in [
        "info.permadeathModeUniqueName",
        "world.factionManager.allFactions.li.#.name",
        "world.worldObjects.worldObjects.li.#.nameInt",
    ]] + [pawn + ".name." + part for pawn in PAWNS for part in ["first", "nick", "last", "name"]] + [
        "ReplayInfo.name",  # it has the host's user name
        "info.ReplayInfo.name",
    ],
    folders = {
        "windows": ["%LocalLow%/" + SAVES],
        "linux": ["~/.config/unity3d/" + SAVES],
        "darwin": ["~/Library/Application Support/RimWorld/Saves"],
    },
    skip = ["*.old"],
    fixtures = [fixture("rimworld/colony.xml", expected = "rimworld/colony.xml")],
)

domain("Save", checks = [check_paired_lists])

overview(file = "rimworld/overview.star")
