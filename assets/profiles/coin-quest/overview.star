"""The cards of a Coin Quest save."""

ITEMS = {
    "apple": "Apple", "bread": "Bread", "candle": "Candle", "copper_ore": "Copper ore", "lamp_voucher": "Lamp voucher",
    "rope": "Rope",
}

overview([
    card("Hero", [
        field("Name", "hero.name"),
        field("Gold", "wallet.gold", min = 0),
        field("Level", "hero.level", min = 1, whole = True),
        field("Health", "hero.health", min = 0, whole = True),
        field("Most health", "hero.max_health", min = 1, whole = True),
        field("Holding", "hero.holding", names = names("gear.#", id = "id", name = "name")),
    ]),
    card("Pack", [rows(
        "pack.slots.#",
        id = "item",
        names = ITEMS,
        columns = [field("Count", "count", min = 0, whole = True)],
        new = {"item": "", "count": 1},
        count = "count",
    )]),
    card("Gear", [rows("gear.#", id = "id", label = "name", columns = [field("Wear", "wear", min = 0), field("Bought on day", "bought_day")])]),
    card("Quests", [rows("quests.#", id = "id", columns = [field("Stage", "stage"), field("Done", "done")])]),
    card("Game", [
        field("Day", "day", min = 1, whole = True),
        field("Difficulty", "difficulty", choices = {"easy": "Easy", "normal": "Normal", "hard": "Hard"}),
        field("Music volume", "settings.music_volume", min = 0, max = 1),
        field("Effects volume", "settings.effects_volume", min = 0, max = 1),
        field("Full screen", "settings.fullscreen"),
    ]),
])
