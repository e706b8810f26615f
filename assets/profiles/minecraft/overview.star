"""The cards of a Minecraft world or player. Each shows only what its file has."""

RELEASES = {
    169: "1.9", 175: "1.9.1", 176: "1.9.2", 183: "1.9.3", 184: "1.9.4", 510: "1.10", 511: "1.10.1", 512: "1.10.2",
    819: "1.11", 921: "1.11.1", 922: "1.11.2", 1139: "1.12", 1241: "1.12.1", 1343: "1.12.2", 1519: "1.13",
    1628: "1.13.1", 1631: "1.13.2", 1952: "1.14", 1957: "1.14.1", 1963: "1.14.2", 1968: "1.14.3", 1976: "1.14.4",
    2225: "1.15", 2227: "1.15.1", 2230: "1.15.2", 2566: "1.16", 2567: "1.16.1", 2578: "1.16.2", 2580: "1.16.3",
    2584: "1.16.4", 2586: "1.16.5", 2724: "1.17", 2730: "1.17.1", 2860: "1.18", 2865: "1.18.1", 2975: "1.18.2",
    3105: "1.19", 3117: "1.19.1", 3120: "1.19.2", 3218: "1.19.3", 3337: "1.19.4", 3463: "1.20", 3465: "1.20.1",
    3578: "1.20.2", 3698: "1.20.3", 3700: "1.20.4", 3837: "1.20.5", 3839: "1.20.6", 3953: "1.21", 3955: "1.21.1",
    4080: "1.21.2", 4082: "1.21.3", 4189: "1.21.4", 4325: "1.21.5", 4435: "1.21.6", 4438: "1.21.7", 4440: "1.21.8",
    4554: "1.21.9", 4556: "1.21.10", 4671: "1.21.11", 4786: "26.1", 4788: "26.1.1", 4790: "26.1.2", 4903: "26.2",
    5023: "26.3",
}
MODES = {0: "Survival", 1: "Creative", 2: "Adventure", 3: "Spectator"}
BEDROCK_MODES = {0: "Survival", 1: "Creative", 2: "Adventure", 6: "Spectator"}
DIFFICULTIES = {0: "Peaceful", 1: "Easy", 2: "Normal", 3: "Hard"}
SWITCH = {0: "Off", 1: "On"}

def data_version(at):
    return field("Data version", at + "DataVersion", names = RELEASES, read_only = True, note = "The game upgrades the file when it loads it.")

def world(at, modes, hardcore, cheats):
    return [
        field("Name", at + "LevelName"),
        field("Mode", at + "GameType", names = modes),
        field("Difficulty", at + "Difficulty", choices = DIFFICULTIES),
        field("Hardcore", at + hardcore, choices = SWITCH),
        field("Cheats", at + cheats, choices = SWITCH),
        field("Seed", at + "RandomSeed", read_only = True),
        field("Seed", at + "WorldGenSettings.seed", read_only = True),
    ] + [field("Spawn " + axis, at + "Spawn" + axis, whole = True) for axis in ["X", "Y", "Z"]]

def items(path):
    # Count became count in 1.20.5.
    return rows(path + ".#", id = "id", columns = [
        field("Count", "Count", whole = True),
        field("Count", "count", whole = True),
        field("Slot", "Slot", whole = True),
    ])

def player(at):
    return [
        card("Player", [
            field("Mode", at + "playerGameType", names = MODES),
            field("Health", at + "Health", min = 0),
            field("Food", at + "foodLevel", whole = True),
            field("Level", at + "XpLevel", min = 0, whole = True),
            field("Dimension", at + "Dimension"),
            field("X", at + "Pos.0"),
            field("Y", at + "Pos.1"),
            field("Z", at + "Pos.2"),
            data_version(at),
        ]),
        card("Inventory", [items(at + "Inventory")]),
        card("Ender chest", [items(at + "EnderItems")]),
    ]

overview(cards = [
    card("World", world("Data.", MODES, "hardcore", "allowCommands") + [data_version("Data.")]),
    card("World", world("", BEDROCK_MODES, "IsHardcore", "commandsEnabled")),
] + player("Data.Player.") + player(""))
