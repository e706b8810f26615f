"""The cards of a Don't Starve world and of the index of slots."""

PLAYER = "playerinfo.data."
WORLD = "map.persistdata."
ITEM = [field("Count", "data.stackable.stack", min = 1, whole = True), field("Uses left", "data.finiteuses.uses", min = 0)]

overview(cards = [
    card("Survivor", [
        field("Character", "playerinfo.prefab", read_only = True),
        field("Health", PLAYER + "health.health", min = 0),
        field("Hunger", PLAYER + "hunger.hunger", min = 0),
        field("Sanity", PLAYER + "sanity.current", min = 0),
        field("Temperature", PLAYER + "temperature.current"),
    ]),
    card("World", [
        field("Days passed", WORLD + "clock.numcycles", min = 0, whole = True),
        field("Time of day", WORLD + "clock.phase", choices = {"day": "Day", "dusk": "Dusk", "night": "Night"}),
        field("Season", WORLD + "seasonmanager.current_season"),
        field("Seconds until hounds", WORLD + "hounded.timetoattack"),
        field("Seed", "meta.seed", read_only = True),
    ]),
    # The inventory is a list while its first slots are all full, and otherwise has the slots' numbers as keys.
    card("Inventory", [rows(PLAYER + "inventory.items." + each, label = "prefab", columns = ITEM) for each in ["#", "*"]]),
    card("Equipped", [rows(PLAYER + "inventory.equip.*", label = "prefab", columns = ITEM)]),
    card("Slots", [rows("slots.#", label = "character", columns = [field("Mode", "current_mode", read_only = True)])]),
])
