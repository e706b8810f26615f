"""Version 13, the Reality update, which moved nearly everything."""

load("antimatter-dimensions/common.star", "MAX", "MISSING", "OVERWRITTEN", "carry", "put", "stored", "tables")

REAL_TIME = reason("Real time was not recorded, so game time stands in for it. The start date is worked out from that.")
BEST_POINTS = reason("Your best Infinity and Eternity Points were not recorded, so the present amounts stand in.")
CONDITIONS = reason("New achievements ask what you have not done in this run. Old saves cannot tell, so most count as missed.")
RECOMPUTED = reason("Old prices, multipliers and timers are dropped. The game now works them out from your purchases.")
OLD_OPTIONS = reason("Some options left the game.")
CLASSIC = reason("The game opens in its classic layout, and skips the tutorial if you are past it.")

def reality_update(save):
    played = milliseconds(save.take("totalTimePlayed", MISSING))
    move_records(save, played)
    move_last_runs(save)
    move_currencies(save)
    move_dimensions(save)
    count_purchases(save)
    move_challenges(save)
    move_autobuyers(save, played)
    move_automation(save)
    pack_achievements(save)
    pack_news(save)
    guess_conditions(save)
    retire_upgrades(save)
    move_options(save)

# Times and records

def milliseconds(tenths):
    return js.number(tenths) * 100

def best_time(tenths):
    return MAX if tenths == 9999999999 or milliseconds(tenths) == 999999999999 else milliseconds(tenths)

def run_time(tenths):
    return MAX if milliseconds(tenths) == 2678400000 else milliseconds(tenths)

def move_records(save, played):
    this_infinity = milliseconds(save.take("thisInfinityTime", MISSING))
    this_eternity = milliseconds(save.take("thisEternity", MISSING))
    for name, time in [("Infinity", this_infinity), ("Eternity", this_eternity), ("Reality", played)]:
        put(save, "records.this%s.time" % name, time)
        put(save, ["records.this%s.realTime" % name, "this%sRealTime" % name], time, REAL_TIME)
    put(save, "records.totalTimePlayed", played)
    put(save, "records.realTimePlayed", played, REAL_TIME)
    put(save, "records.gameCreatedTime", js.number(save.get("lastUpdate")) - played, REAL_TIME)
    put(save, "thisInfinityLastBuyTime", this_infinity)
    put(save, "records.bestInfinity.time", best_time(save.take("bestInfinityTime", MISSING)))
    put(save, "records.bestEternity.time", best_time(save.take("bestEternity", MISSING)))
    put(save, "records.totalAntimatter", big(save.take("totalmoney")))
    save.take("totalAntimatter")  # a copy of totalmoney
    save.drop(["realTimePlayed", "thisReality", "gameCreatedTime"], why = OVERWRITTEN)

    put(save, ["records.thisReality.maxEP", "records.bestReality.bestEP"], save.get("eternityPoints"), BEST_POINTS)
    put(save, ["records.thisEternity.maxIP", "records.thisReality.maxIP"], save.get("infinityPoints"), BEST_POINTS)

def last_run(run, count):
    real_time = js.number(big(milliseconds(run[0])))
    return [stored(run_time(run[0])), big(run[1]), big(count), MAX if real_time == 26784000 else stored(real_time)]

def move_last_runs(save):
    infinities = [last_run(run, run[3] if len(run) > 3 else 0) for run in save.take("lastTenRuns")]
    put(save, "records.lastTenInfinities", infinities, REAL_TIME)
    put(save, "records.lastTenEternities", [last_run(run, 1) for run in save.take("lastTenEternities")], REAL_TIME)

# Currencies, dimensions and purchases

def move_currencies(save):
    put(save, "antimatter", big(save.take("money")))
    put(save, "infinities", big(save.take("infinitied")))
    put(save, "infinitiesBanked", big(save.take("infinitiedBank")))
    put(save, "chall8TotalSacrifice", big(save.take("chall11Pow")).pow(2))
    carry(save, {"resets": "dimensionBoosts", "dilation.freeGalaxies": "dilation.totalTachyonGalaxies"})
    carry(save, {"replicanti.gal": "replicanti.boughtGalaxyCap"})

def move_dimension(save, old, new):
    put(save, new + ".cost", big(save.take(old + ".cost")))
    put(save, new + ".amount", big(save.take(old + ".amount")))
    carry(save, {old + ".bought": new + ".bought"})
    save.drop(old, why = RECOMPUTED)

def move_dimensions(save):
    for i, name in enumerate(["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eight"]):
        put(save, "dimensions.antimatter.%d.amount" % i, big(save.take(name + "Amount")))
        carry(save, {name + "Bought": "dimensions.antimatter.%d.bought" % i})
        save.drop([name + "Cost", name + "Pow"], why = RECOMPUTED)
    if save.get("infinityDimension1"):
        spread(save, "infDimensionsUnlocked", "dimensions.infinity.%d.isUnlocked", 8)
        for i in range(8):
            old = "infinityDimension%d" % (i + 1)
            carry(save, {old + ".baseAmount": "dimensions.infinity.%d.baseAmount" % i})
            move_dimension(save, old, "dimensions.infinity.%d" % i)
    for i in range(8 if save.get("timeDimension1") else 0):
        if save.has("timeDimension%d" % (i + 1)):
            move_dimension(save, "timeDimension%d" % (i + 1), "dimensions.time.%d" % i)

def spread(save, old, new, count):
    """Gives each element of a list a place of its own."""
    carry(save, {"%s.%d" % (old, i): new % i for i in reversed(range(count))})
    save.drop(old, why = RECOMPUTED)

def count_purchases(save):
    for i, price, first, rate in [(0, "tickSpeedMultDecreaseCost", 3e6, 5), (1, "dimensionMultDecreaseCost", 1e8, 5000)]:
        if save.has(price):
            put(save, "infinityRebuyables.%d" % i, js.round(math.log(js.number(save.take(price)) / first, rate)))
    put(save, "infinityRebuyables.2", js.number(save.take("offlineProd", MISSING)) / 5)
    put(save, "IPMultPurchases", js.round(big(save.take("infMult")).log(2)))
    if save.has("epmult"):
        multiplier = big(save.take("epmult"))
        put(save, "epmultUpgrades", multiplier.log(5) if multiplier > big(1) else 0)
        save.drop("epmultCost", why = RECOMPUTED)
    put(save, "timestudy.amBought", big(save.take("timestudy.amcost")).exponent / 20000 - 1)
    put(save, "timestudy.ipBought", big(save.take("timestudy.ipcost")).exponent / 100)
    put(save, "timestudy.epBought", js.round(big(save.take("timestudy.epcost")).log(2)))
    save.drop([
        "achPow", "autoIP", "autoTime", "challengeTarget", "costMultipliers", "dimensionMultDecrease",
        "eternityChallGoal", "infMultCost", "offlineProdCost", "postC3Reward", "tickDecrease", "tickspeed",
        "tickSpeedCost", "tickspeedMultiplier", "tickSpeedMultDecrease", "auto.infDimTimer", "auto.repUpgradeTimer",
    ], why = RECOMPUTED)

def retire_upgrades(save):
    upgrades = save.get("infinityUpgrades")
    if "bulkBoost" in upgrades:
        upgrades.remove("bulkBoost")
        if "autobuyMaxDimboosts" not in upgrades:
            upgrades.append("autobuyMaxDimboosts")
        save.set("infinityUpgrades", upgrades, why = "Buying Dimension Boosts in bulk became buying as many as you can.")
    studies = save.get("timestudy.studies")
    if 33 in studies and 22 not in studies:
        save.drop("timestudy.studies.%d" % studies.index(33), why = "Study 33 now needs study 22, so it is refunded.")
        save.convert("timestudy.theorem", lambda theorems: big(theorems) + 2)

# Challenges

OLD_CHALLENGE_IDS = [1, 2, 3, 8, 6, 10, 9, 11, 5, 4, 12, 7]  # in the new order

def challenge(name):
    """Gives the group and the new id of a challenge."""
    _, group, id = re.search(r"^(challenge|postc|eterc)(\d+)", name) or fail("%r is no challenge" % name)
    if group == "challenge":
        return "normal", OLD_CHALLENGE_IDS.index(int(id)) + 1
    return {"postc": "infinity", "eterc": "eternity"}[group], int(id)

def move_challenges(save):
    running = [challenge(name) for name in [save.take("currentChallenge"), save.take("currentEternityChall")] if name]
    completed = [challenge(name) for name in save.take("challenges", [])]
    for group, id in running:
        put(save, "challenge.%s.current" % group, id)
    for group, id in completed:
        save.convert("challenge.%s.completedBits" % group, lambda done: done | bits.pack([id]))

    times = dict(enumerate(save.take("challengeTimes", None) or []))
    if times and "normal" in [group for group, _ in running + completed]:
        times = {i: times.get(old - 2, MISSING) for i, old in enumerate(OLD_CHALLENGE_IDS[1:])}
    put_best_times(save, "challenge.normal.bestTimes", times)
    put_best_times(save, "challenge.infinity.bestTimes", dict(enumerate(save.take("infchallengeTimes", None) or [])))

    save.move("eternityChallUnlocked", "challenge.eternity.unlocked", replaces = OVERWRITTEN)
    met = save.take("etercreq")
    if met:
        save.convert("challenge.eternity.requirementBits", lambda known: known | bits.pack([met]))

def put_best_times(save, path, times):
    for i, time in times.items():
        put(save, "%s.%d" % (path, i), min(run_time(time), MAX) if i < save.count(path) else None)

# Autobuyers

def move_autobuyers(save, played):
    for i in range(12):
        old = "autobuyers.%d" % i
        if save.kind(old) == "dict":  # one that was never bought is a plain number
            new = "auto." + (["antimatterDims.all.%d" % i] * 8 + ["tickspeed", "dimBoost", "galaxy", "bigCrunch"])[i]
            carry(save, {old + ".cost": new + ".cost", old + ".interval": new + ".interval"})
            carry(save, {old + ".isOn": new + ".isActive"})
            put(save, new + ".lastTick", played, REAL_TIME)
            move_autobuyer_settings(save, old, new)
    if save.kind("autoSacrifice") == "dict":
        put(save, "auto.sacrifice.multiplier", big(save.take("autoSacrifice.priority")))
        carry(save, {"autoSacrifice.isOn": "auto.sacrifice.isActive"})
    if save.has("eternityBuyer"):
        carry(save, {"eternityBuyer.isOn": "auto.eternity.isActive"})
        if not save.has("autoEternityMode"):
            limit = js.number(save.take("eternityBuyer.limit", MISSING))
            too_large = "The Eternity autobuyer's limit is too large for its new place. Set it again."
            put(save, "auto.eternity.time", limit, too_large if stored(limit) == "Infinity" else None)
    save.drop(["autobuyers", "overXGalaxies", "autoCrunchMode", "autoSacrifice", "eternityBuyer"], why = RECOMPUTED)

def move_autobuyer_settings(save, old, new):
    if new == "auto.bigCrunch":
        move_crunch_condition(save, big(save.take(old + ".priority")))
        return
    bulk = save.take(old + ".bulk")
    if bulk == None or js.number(bulk) == MISSING or new == "auto.dimBoost" and type(bulk) not in ["int", "float"]:
        bulk = 1
    if new == "auto.dimBoost":
        carry(save, {old + ".priority": new + ".maxDimBoosts", "overXGalaxies": new + ".galaxies"})
        put(save, new + ".buyMaxInterval", bulk)
    elif new == "auto.galaxy":
        carry(save, {old + ".priority": new + ".maxGalaxies"})
        put(save, new + ".buyMaxInterval", bulk)
        put(save, new + ".buyMax", js.number(bulk) > 0)
    else:
        carry(save, {old + ".priority": new + ".priority"})
        many = 100 if new == "auto.tickspeed" else 10
        put(save, new + ".mode", 1 if js.number(save.take(old + ".target", MISSING)) < 10 else many)
        if new != "auto.tickspeed":
            put(save, new + ".bulk", bulk)

def move_crunch_condition(save, condition):
    mode = save.take("autoCrunchMode")
    put(save, "auto.bigCrunch.mode", {"amount": 0, "time": 1, "relative": 2}.get(mode, -1))
    if mode == "amount":
        put(save, "auto.bigCrunch.amount", condition)
    elif mode == "relative":
        put(save, "auto.bigCrunch.xHighest", condition)
    elif mode == "time" and condition < big(MAX):
        put(save, "auto.bigCrunch.time", js.number(condition))

def move_automation(save):
    spread(save, "infDimBuyers", "auto.infinityDims.all.%d.isActive", 8)
    spread(save, "replicanti.auto", "auto.replicantiUpgrades.all.%d.isActive", 3)
    carry(save, {
        "replicanti.galaxybuyer": "auto.replicantiGalaxies.isActive",
        "infMultBuyer": "auto.ipMultBuyer.isActive",
        "options.autobuyerOn": "auto.autobuyerOn",
    })
    if save.get("auto.autobuyerOn") == False:  # the game reads autobuyersOn
        save.note("auto.autobuyerOn", why = "Your autobuyers were paused, and will be running again.")

# Achievements and news

MOVED_ACHIEVEMENTS = {43: 64, 64: 77, 77: 43, 101: 117, 117: 101, 113: 124, 124: 113}

def achievement(name, table):
    """Gives the letter, "r" or "s" for secret, and the id of an achievement."""
    if type(name) == "int":
        return "r", name
    if name in table["achievement_titles"]:
        return "r", table["achievement_titles"][name]
    _, letter, id = re.search(r"^(.)(\d+)", name) or fail("%r is no achievement" % name)
    if int(id) not in {"r": table["achievement_ids"], "s": table["secret_achievement_ids"]}.get(letter, []):
        fail("the game has no achievement %r" % name)
    return letter, int(id)

def achievement_rows(ids, rows):
    """Id 10 × row + column is one bit of that row."""
    return bits.words([id - 11 for id in ids], 10, rows)

def pack_achievements(save):
    table = tables()
    earned = [achievement(name, table) for name in save.take("achievements")]
    old = set([id for letter, id in earned if letter == "r"])
    new = set([MOVED_ACHIEVEMENTS.get(id, id) for id in old if id != 41])
    if save.count("infinityUpgrades") >= 16 or big(save.get("eternities")) or save.get("realities"):
        new.add(41)
    why = "Some achievements changed places, and No DLC Required now asks for 16 Infinity Upgrades."
    put(save, "achievementBits", achievement_rows(new, 15), why if new != old else None)

    secret = set([id for letter, id in earned if letter == "s"] + save.take("secretAchievements", []))
    put(save, "secretAchievementBits", achievement_rows(secret - set([38, 41]), 4))
    if secret & set([38, 41]):
        save.note("secretAchievementBits", why = "Secret achievements 38 and 41 changed, and must be earned again.")

def pack_news(save):
    seen = {}
    for id in save.take("newsArray", []):
        _, kind, number = re.search(r"([a-z]+)(\d+)", id if type(id) == "string" else "a%d" % id)
        seen.setdefault(kind, []).append(int(number, 10))
    put(save, "news.seen", {kind: bits.words(numbers, 31) for kind, numbers in seen.items()})

# Flags and options

def guess_conditions(save):
    carry(save, {
        "dead": "requirementChecks.eternity.onlyAD1",
        "dimlife": "requirementChecks.eternity.onlyAD8",
        "spreadingCancer": "requirementChecks.permanent.emojiGalaxies",
    })
    put(save, "requirementChecks.permanent.singleTickspeed", save.take("why") or 0)
    has_studied = big(save.get("timestudy.theorem")) or save.get("timestudy.studies")
    for name, holds in {
        "reality.noAM": False,
        "eternity.noAD1": False,
        "infinity.noAD8": False,
        "eternity.noRG": save.get("replicanti.boughtGalaxyCap") == 0,
        "reality.noPurchasedTT": not has_studied and save.get("challenge.eternity.unlocked") == 0,
        "infinity.noSacrifice": not big(save.get("sacrificed")),
        "reality.noEternities": not big(save.get("eternities")),
        "reality.noInfinities": not big(save.get("infinities")) and not big(save.get("eternities")),
    }.items():
        put(save, "requirementChecks." + name, holds, CONDITIONS)

def move_options(save):
    put(save, "options.newUI", False, CLASSIC)
    if any([big(save.get(count)) for count in ["infinities", "eternities", "realities", "galaxies", "dimensionBoosts"]]):
        put(save, "tutorialState", 4, CLASSIC)
    save.move("options.sacrificeConfirmation", "options.confirmations.sacrifice", replaces = OVERWRITTEN)
    carry(save, {"options.eternityconfirm": "options.confirmations.eternity", "options.cloud": "options.cloudEnabled"})
    put(save, "options.confirmations.challenges", not save.take("options.challConf"))
    put(save, "options.news.enabled", not save.take("options.newsHidden"))
    put(save, "options.themeClassic", save.get("options.theme", "Normal"))
    save.remap(
        "options.notation",
        {"Mixed": "Mixed scientific", "Default": "Brackets", "Emojis": "Cancer"},
        why = "Your notation has a new name.",
    )
    save.drop(
        ["options.bulkOn", "options.themes", "options.secretThemeKey", "options.animations.floatingText"],
        why = OLD_OPTIONS,
    )
