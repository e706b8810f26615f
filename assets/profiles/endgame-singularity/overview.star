overview([
    card("Player", [
        field("Cash", "player.cash", min = 0, whole = True),
    ]),
    card("Groups", [rows("player.groups.#", label = "id", columns = [field("Suspicion", "suspicion", min = 0)])]),
])
