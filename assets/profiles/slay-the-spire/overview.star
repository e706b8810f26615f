overview([
    card("Run", [
        field("Gold", "gold", min = 0, whole = True),
        field("Health", "current_health", min = 0, whole = True),
        field("Most health", "max_health", min = 0, whole = True),
        field("Energy", "red", min = 0, whole = True),
        field("Cards drawn", "hand_size", min = 0, whole = True),
        field("Potion slots", "potion_slots", min = 0, whole = True),
        field("Floor", "floor_num", read_only = True),
    ]),
    card("Deck", [rows("cards.#", label = "id", columns = [field("Upgrades", "upgrades", min = 0, whole = True)])]),
    card("Relics", [rows("relics.#", columns = [field("Relic", "")])]),
])
