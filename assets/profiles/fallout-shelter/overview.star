overview([
    card("Vault", [
        field("Caps", "vault.storage.resources.Nuka", min = 0),
        field("Food", "vault.storage.resources.Food", min = 0),
        field("Power", "vault.storage.resources.Energy", min = 0),
        field("Water", "vault.storage.resources.Water", min = 0),
        field("Stimpaks", "vault.storage.resources.StimPack", min = 0),
        field("RadAway", "vault.storage.resources.RadAway", min = 0),
        field("Nuka-Cola Quantum", "vault.storage.resources.NukaColaQuantum", min = 0),
    ]),
    card("Dwellers", [rows("dwellers.dwellers.#", label = "name", columns = [
        field("Level", "experience.currentLevel", min = 1, whole = True),
        field("Health", "health.healthValue"),
        field("Happiness", "happiness.happinessValue", min = 0, max = 100),
    ])]),
])
