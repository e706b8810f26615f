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

overview(file = "stardew-valley/overview.star")
