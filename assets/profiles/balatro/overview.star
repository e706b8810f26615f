"""The cards of a Balatro run and of a player's profile."""

STAKES = {1: "White", 2: "Red", 3: "Green", 4: "Black", 5: "Blue", 6: "Purple", 7: "Orange", 8: "Gold"}

def count(label, path):
    return field(label, path, min = 0, whole = True)

def held(area):
    return [
        count("Slots", "cardAreas.%s.config.card_limit" % area),
        rows("cardAreas.%s.cards.#" % area, id = "save_fields.center", label = "label", columns = [field("Sells for", "sell_cost")]),
    ]

overview(cards = [
    card("Run", [
        field("Money", "GAME.dollars"),
        field("Ante", "GAME.round_resets.ante", whole = True),
        count("Round", "GAME.round"),
        count("Hands each round", "GAME.round_resets.hands"),
        count("Discards each round", "GAME.round_resets.discards"),
        count("Hand size", "cardAreas.hand.config.card_limit"),
        field("Stake", "GAME.stake", names = STAKES),
        field("Deck", "BACK.name", read_only = True),
        field("Seed", "GAME.pseudorandom.seed", read_only = True),
    ]),
    card("This round", [
        field("Score", "GAME.chips"),
        count("Hands left", "GAME.current_round.hands_left"),
        count("Discards left", "GAME.current_round.discards_left"),
        field("Reroll cost", "GAME.current_round.reroll_cost", min = 0),
    ]),
    card("Jokers", held("jokers")),
    card("Consumables", held("consumeables")),
    card("Poker hands", note = "The level, chips and mult are stored apart, so change all three.", parts = [
        rows("GAME.hands.*", columns = [field("Level", "level"), field("Chips", "chips"), field("Mult", "mult")]),
    ]),
    card("Player", [
        field("Name", "name"),
        count("Wins", "career_stats.c_wins"),
        count("Losses", "career_stats.c_losses"),
        count("Hands played", "career_stats.c_hands_played"),
        count("Challenges unlocked", "challenges_unlocked"),
    ]),
    card("High scores", [rows("high_scores.*", columns = [field("Best", "amt")])]),
])
