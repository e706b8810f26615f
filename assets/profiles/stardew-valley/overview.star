"""The cards of a Stardew Valley save. The game refuses a whole file in which an integer is past 32 bits."""

def whole(label, path, min = 0, max = 2147483647, note = ""):
    return field(label, path, min = min, max = max, whole = True, note = note)

SKILLS = ["Farming", "Fishing", "Foraging", "Mining", "Combat"]

def date(save):
    return card("Date", note = "The load menu shows the old date until the game saves again.", parts = [
        whole("Day", save + "dayOfMonth", max = 28),
        field("Season", save + "currentSeason", choices = ["spring", "summer", "fall", "winter"]),
        whole("Year", save + "year", min = 1),
    ])

def farmer(player, note = ""):
    return [
        card("Farmer", note = note, parts = [
            field("Name", player + "name"),
            field("Farm", player + "farmName"),
            whole("Money", player + "money"),
            whole("Qi gems", player + "qiGems"),
            whole("Health", player + "health"),
            whole("Most health", player + "maxHealth", min = 1),
            field("Energy", player + "stamina"),
            whole("Most energy", player + "maxStamina", min = 1),
        ]),
        card("Skills", note = "The game keeps each level apart from its experience, so change both.", parts = [
            whole(skill, player + skill.lower() + "Level")
            for skill in SKILLS
        ] + [
            whole(skill + " experience", player + "experiencePoints.int.%d" % index)
            for index, skill in enumerate(SKILLS)
        ]),
        card("Backpack", [rows(player + "items.Item.#", label = "name", columns = [
            whole("Count", "stack"),
            field("Quality", "quality", choices = {0: "Normal", 1: "Silver", 2: "Gold", 4: "Iridium"}),
        ])]),
        card("Friendship", note = "A heart is 250 points.", parts = [
            rows(player + "friendshipData.item.#", label = "key.string", columns = [whole("Points", "value.Friendship.Points")]),
        ]),
    ]

def cards(save):
    player = farmer(save + "player.")
    return player[:1] + [date(save)] + player[1:]

ONLY_A_COPY = "This file is the copy that the load menu shows. To change the game, open the save's folder."

# The main file alone, the folder, and SaveGameInfo alone.
overview(cards = cards("SaveGame.") + cards("main.SaveGame.") + farmer("Farmer.", note = ONLY_A_COPY))
