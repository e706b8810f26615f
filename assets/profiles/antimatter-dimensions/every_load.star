"""What the game does to a save of any version, before its first step."""

load("antimatter-dimensions/common.star", "tables")

# The game draws these from the clock. Fixed values keep a migration repeatable.
GLYPH_SEED = 850000000001
MUSIC_SEED = 853168660683

SEEDS = reason("The game would pick a random seed for Glyphs here. A fixed one is used, which is as good as any.")

def every_load(save):
    save.respell("", replaces = "A key appeared twice. The game reads only the last.")
    for old in ["totalmoney", "money"]:
        if not save.get("totalAntimatter") and save.get(old):
            save.copy(old, "totalAntimatter", replaces = "The total of antimatter was empty.")
    if not save.get("thisEternity") and save.has("totalTimePlayed"):
        save.copy("totalTimePlayed", "thisEternity", why = "This Eternity had no time, so it counts from the start.")

    save.default("reality.musicSeed", MUSIC_SEED, why = SEEDS)
    if origin() >= 16:  # step 16 gives one to older saves
        save.default("reality.initialSeed", GLYPH_SEED, why = SEEDS)
    save.defaults("", data("antimatter-dimensions/new-game.json"))

    table = tables()
    save.convert(table["big_numbers"], big)
    save.convert(table["sets"], without_repeats, replaces = "An upgrade was listed twice, and now counts once.")

def without_repeats(items):
    return list(set(items or []))
