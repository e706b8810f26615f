"""Stardew Valley. The game upgrades its own saves on loading, so there are no steps."""

def is_save(file):
    return any([file.has(farmer + ".farmName") and file.has(farmer + ".favoriteThing") for farmer in ["SaveGame.player", "Farmer"]])

# The host, the copy in SaveGameInfo, and other players: under farmhands from 1.6, and before that in their cabins.
FARMERS = [
    "SaveGame.player",
    "Farmer",
    "SaveGame.farmhands.Farmer.#",
    "SaveGame.locations.GameLocation.#.buildings.Building.#.indoors.farmhand",
]

def check_keys(save):
    # Only the farmer's dictionaries, since the world's would take a pass over the whole file.
    for farmer in ["SaveGame.player", "main.SaveGame.player"]:
        if save.kind(farmer) != "dict":
            continue
        for items in save.paths_to(farmer, "item"):
            check_dictionary(save, farmer + "." + items)

def check_dictionary(save, items):
    if save.kind(items) != "list" or items.endswith(".stats.Values.item"):  # the game adds up repeated statistics
        return
    seen = {}
    for item in save.each(items + ".#"):
        key = str(item.get("key"))
        if key in seen and item.has("key"):
            item.error("key", "An earlier item has this key, so the game would not load the save.", advice = "Give it a key of its own.")
        seen[key] = True

profile(
    name = "stardew-valley",
    title = "Stardew Valley",
    recognise = is_save,
    envelope = [
        field("Game version", "SaveGame.gameVersion", note = "An older game does not load a newer save."),
        field("Game version", "main.SaveGame.gameVersion", note = "An older game does not load a newer save."),
        field("Game version", "Farmer.gameVersion", note = "The load menu reads this file, and the game the one beside it."),
    ],
    bundle = bundle(files = ["SaveGameInfo", "{folder}"], mirror = mirror("SaveGameInfo", "Farmer", of = "SaveGame.player")),
    private = [
        farmer + "." + key
        for farmer in FARMERS
        for key in ["name", "farmName", "favoriteThing", "userID", "platformID"]
    ] + ["SaveGame.bannedUsers"],
    folders = {
        "windows": ["%APPDATA%/StardewValley/Saves"],
        "linux": ["~/.config/StardewValley/Saves"],
        "darwin": ["~/.config/StardewValley/Saves"],
    },
    skip = ["*_old", "*_STARDEWVALLEYSAVETMP"],
    fixtures = [fixture("stardew-valley/farm.xml", expected = "stardew-valley/farm.xml")],
)

domain("Save", checks = [check_keys])

overview(file = "stardew-valley/overview.star")
