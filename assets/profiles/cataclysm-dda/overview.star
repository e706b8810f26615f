overview([
    card("Stats", [
        field("Strength", "player.str_max", min = 0, whole = True),
        field("Dexterity", "player.dex_max", min = 0, whole = True),
        field("Intelligence", "player.int_max", min = 0, whole = True),
        field("Perception", "player.per_max", min = 0, whole = True),
    ]),
    card("Condition", [
        field("Hunger", "player.hunger", whole = True),
        field("Thirst", "player.thirst", whole = True),
        field("Fatigue", "player.fatigue", whole = True),
        field("Pain", "player.pain", whole = True),
        field("Radiation", "player.radiation", whole = True),
        field("Stamina", "player.stamina", whole = True),
        field("Cash, in cents", "player.cash", whole = True),
    ]),
])
