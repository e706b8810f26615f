overview([
    card("Player", [
        field("Coins", "Coins", min = 0),
        field("Coins ever earned", "LifetimeCoins", min = 0),
        field("Character", "SelectedCharacter"),
        field("Stage", "SelectedStage"),
    ]),
    card("Characters", [rows("UnlockedCharacters.#", columns = [field("Character", "")])]),
    card("Stages", [rows("UnlockedStages.#", columns = [field("Stage", "")])]),
])
