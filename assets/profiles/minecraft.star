"""Minecraft's worlds and players. There are no steps: the game upgrades by DataVersion, and raising it would skip that."""

def is_save(file):
    if file.has("Data.LevelName"):
        return file.has("Data.version") and file.has("Data.LastPlayed")
    if file.has("LevelName"):
        return file.has("StorageVersion") and file.has("RandomSeed")
    return file.has("Inventory") and file.has("foodLevel") and file.has("Pos")

# A player's UUID is their account's id. Servers add the account's name.
ACCOUNT = ["UUID", "UUIDMost", "UUIDLeast", "bukkit.lastKnownName"]

profile(
    name = "minecraft",
    title = "Minecraft",
    recognise = is_save,
    envelope = [field("Last played in", "Data.Version.Name"), field("Last played in", "InventoryVersion")],
    private = [player + path for player in ["", "Data.Player."] for path in ACCOUNT] + [
        "Data.singleplayer_uuid",
        "Data.CustomBossEvents.*.Players",
    ],
    folders = {
        "windows": ["%APPDATA%/.minecraft/saves/*"],
        "linux": ["~/.minecraft/saves/*"],
        "darwin": ["~/Library/Application Support/minecraft/saves/*"],
    },
    skip = ["*.dat_old"],
    fixtures = [fixture(save, expected = save) for save in ["minecraft/level.dat", "minecraft/player.dat", "minecraft/bedrock.dat"]],
)

overview(file = "minecraft/overview.star")
