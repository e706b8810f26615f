"""Versions 14 to 25."""

load("antimatter-dimensions/common.star", "MAX", "given", "put", "stored", "tables")
load("antimatter-dimensions/every_load.star", "GLYPH_SEED", "SEEDS")

def sort_glyphs_by_level(save):
    save.drop("celestials.enslaved.storedFraction", why = "The share of time that is stored can no longer be chosen.")
    save.convert("reality.autoSort", lambda mode: mode + 1 if mode else mode)

def recent_run(run, spell_count, extra):
    time, gain, count, real_time = (run + [None] * 4)[:4]
    real_time = stored(js.number(given(real_time, MAX)))
    return [given(time, MAX), real_time, big(given(gain, 1)), spell_count(given(count, 1)), ""] + extra

def extend_last_runs(save):
    why = reason("Your last ten runs did not record their challenge or the newer resources, so those show as none.")
    for name, spell_count, extra in [
        ("Infinities", big, []),
        ("Eternities", big, ["0"]),
        ("Realities", lambda count: count, [0, 0]),
    ]:
        runs = save.take("records.lastTen" + name)
        if runs:
            put(save, "records.recent" + name, [recent_run(run, spell_count, extra) for run in runs[:10]], why)
    save.drop("options.showLastTenResourceGain", why = "An option of the list of past runs left the game.")

    different = sum([len(bits.unpack(word or 0)) for word in save.get("news.seen.*.#")])
    save.convert("news.totalSeen", lambda total: max(total or 0, different))

def list_speedrun_records(save):
    put(save, "options.perkLayout", 0 if save.take("options.fixedPerkStartingPos") else 1)
    seed = save.get("reality.seed") or 1
    why = "The Glyph seed that the game started with was not recorded, so the present one stands in."
    put(save, "reality.initialSeed", seed, why if seed != 1 else None)  # step 22 replaces a 1

    times = save.take("speedrun.records")
    if type(times) != "dict":
        times = {}
    put(save, "speedrun.records", [0] + [times.get(name) for name in tables()["speedrun_milestones"]])
    put(save, "speedrun.seedSelection", 0)  # unknown
    save.take("speedrun.milestones")  # the records say the same
    for i in range(7):
        save.default("reality.glyphs.sets.%d" % i, {"name": "", "glyphs": []})

def add_replicanti_subtab(save):
    tab = save.take("options.currentMultiplierSubtab") or 0
    put(save, "options.multiplierTab.currTab", tab + 1 if tab > 5 else tab)

def order_constants(save):
    put(save, "reality.automator.constantSortOrder", js.keys(save.keys("reality.automator.constants")))

def drop_celestial_confirmation(save):
    save.drop("options.confirmations.resetCelestial", why = "Leaving a Celestial is now confirmed like any challenge.")

def reorder_effarig_effects(effects):
    return bits.pack([{20: 22, 21: 20, 22: 21}.get(bit, bit) for bit in bits.unpack(effects or 0)])

def glyph_filter(old, effect_bits):
    chosen = [bit for name, bit in effect_bits.items() if old and old["effectChoices"].get(name)]
    return {
        "rarity": old.get("rarityThreshold") or 0,
        "score": old.get("scoreThreshold") or 0,
        "effectCount": old.get("effectCount") or 0,
        "specifiedMask": bits.pack(chosen),
        "effectScores": [old["effectScores"].get(name) for name in effect_bits if old],
    }

RECORD_SETS = ["RMSet", "RMminSet", "glyphLevelSet", "bestEPSet", "speedSet", "iMCapSet", "laitelaSet"]

def move_glyph_filter(save):
    effarig = save.each("celestials.effarig")[0]
    types = {
        name: glyph_filter(effarig.take("glyphScoreSettings.types." + name) or {}, effect_bits)
        for name, effect_bits in tables()["glyph_effect_bits"].items()
    }
    select = effarig.get("mode") or 0
    trash = effarig.take("glyphTrashMode") or 0
    simple = effarig.get("simpleEffectCount") or 0
    effarig.drop("glyphScoreSettings", why = "The Glyph filter no longer has settings for the special Glyph types.")
    put(save, "reality.glyphs.filter", {"select": select, "trash": trash, "simple": simple, "types": types})

    lists = ["reality.glyphs.active", "reality.glyphs.inventory"] + ["records.bestReality." + s for s in RECORD_SETS]
    save.convert([glyphs + ".#.effects" for glyphs in lists], reorder_effarig_effects)
    put(save, "options.glyphBG", 1 if save.take("options.lightGlyphs") else 2)

def track_unlocks(save):
    completed = [n for n in range(1, 13) if js.number(save.get("eternityChalls.eterc%d" % n)) > 0]
    why = reason("Earlier Eternity Challenges and Reality Machines were not recorded, so what you have now stands in.")
    put(save, "reality.unlockedEC", save.get("reality.unlockedEC") | bits.pack(completed), why)
    put(save, "reality.maxRM", big(save.get("reality.realityMachines")), why)

def add_layouts_and_seeds(save):
    save.convert("options.perkLayout", lambda layout: layout + 3 if layout > 2 else layout)
    put(save, "options.statTabResources", 1 if save.take("options.showRecentRate") else 0)
    save.append("records.recentRealities.#", 0)
    save.default(["options.themeClassic", "options.themeModern"], "Normal")
    save.remap(["reality.seed", "reality.initialSeed"], {1: GLYPH_SEED}, why = SEEDS)

def reorder_preset_effects(save):
    save.convert("reality.glyphs.sets.#.glyphs.#.effects", reorder_effarig_effects)

def mend_constant_order(save):
    if save.count("reality.automator.constants") != save.count("reality.automator.constantSortOrder"):
        names = js.keys(save.keys("reality.automator.constants"))
        put(save, "reality.automator.constantSortOrder", names, "Your Automator constants had lost their order.")

def rebalance(save):
    if 5 in bits.unpack(save.get("achievementBits.13") or 0) and 107 not in save.get("reality.perks"):
        save.append("reality.perks", 107, why = "You had every Perk, so you get the new one too.")
    if save.get("celestials.pelle.doomed"):
        put(save, "dilation.rebuyables.3", 0, "The third repeatable Dilation upgrade cannot be had while Doomed.")

AFTER_REALITY = [
    below(14, sort_glyphs_by_level, "Sort Glyphs by level"),
    below(15, extend_last_runs, "Record more about the last ten runs"),
    below(16, list_speedrun_records, "List speedrun records, and add Glyph presets"),
    below(17, add_replicanti_subtab, "Add the Replicanti multiplier tab"),
    below(18, order_constants, "Keep the order of Automator constants"),
    below(19, drop_celestial_confirmation, "Drop the Celestial confirmation"),
    below(20, move_glyph_filter, "Move the Glyph filter, and reorder Effarig's effects"),
    below(21, track_unlocks, "Track Eternity Challenges and Reality Machines"),
    below(22, add_layouts_and_seeds, "Add Perk layouts, and seed the Glyphs"),
    below(23, reorder_preset_effects, "Reorder Effarig's effects in presets"),
    below(24, mend_constant_order, "Mend the order of Automator constants"),
    below(25, rebalance, "Add a Perk, and rebalance Dilation while Doomed"),
]
