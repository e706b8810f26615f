"""Coin Quest, the demo game. Copy this file to start a profile of your own.

Its four domains share one counter: a domain that changes takes the next free
number, so Gear goes straight from 1 to 4.
"""

ROOT_KEYS = [
    "version", "game", "build", "saved_at", "playtime_seconds", "account", "day", "coins", "wallet",
    "difficulty", "hero", "gear", "pack", "quests", "world", "settings",
]

def resembles_coin_quest(file):
    has_money = file.has("coins") or file.has("wallet")
    only_our_keys = all([key in ROOT_KEYS for key in file.keys("")])
    return has_money and file.has("version") and only_our_keys and not file.has("game")

def is_coin_quest(file):
    if file.has("game"):
        return file.get("game") == "Coin Quest"

    # Many games have a version and coins, so an unsigned save must also hold a versioned part of ours.
    has_pack = file.has("pack.version") and file.has("pack.slots")
    has_gear = file.has("gear.0.version") and file.has("gear.0.id")
    return resembles_coin_quest(file) and (has_pack or has_gear)

# Steps

def open_wallet(save):
    save.move("coins", "wallet.gold")

def gold_is_kept(before, after):
    if before.has("coins") and after.get("wallet.gold") != before.get("coins"):
        fail("the wallet does not hold the old coins")

def add_difficulty(save):
    save.default("difficulty", "normal")

def split_volume(settings):
    settings.copy("volume", "effects_volume")
    settings.move("volume", "music_volume")

def retire_torches(pack):
    torches = 0
    for slot in pack.each("slots.#"):
        if slot.get("item") == "torch":
            torches += slot.get("count", 1)
    pack.remap("slots.#.item", {"torch": "candle"}, why = "Torches left the game. Each becomes a candle, with a lamp voucher to make up for it.")
    if torches:
        pack.append("slots", {"item": "lamp_voucher", "count": torches})

def date_gear(gear):
    gear.move("damage", "wear")
    gear.assume("bought_day", 1, why = "Older builds kept no purchase date. The first day is used, so old gear gains no warranty.")
    gear.drop("skin", why = "Skins left the game, so this gear gets its plain look back.")

# Checks

def heal(save):
    save.set("hero.health", save.get("hero.max_health"), why = "Health is set to the hero's maximum.")

def check_gold(save):
    gold = save.get("wallet.gold", 0)
    if type(gold) not in ("int", "float") or gold < 0:
        save.error("wallet.gold", "Gold must be a number, 0 or more.", advice = "Enter the amount that the player had.")

def check_health(save):
    health, most = save.get("hero.health"), save.get("hero.max_health")
    if type(health) == "int" and type(most) == "int" and health > most:
        save.warn("hero.health", "Health is %d, above the maximum of %d." % (health, most), advice = "Lower it to the maximum.", fix = heal)

def check_gear(save):
    ids = {}
    for gear in save.each("gear.#"):
        id = str(gear.get("id"))
        if id in ids:
            gear.error("id", "Two pieces of gear have the id %s." % id, advice = "Give one of them an unused id.")
        ids[id] = True
    held = save.get("hero.holding")
    if held != None and str(held) not in ids:
        save.error("hero.holding", "The hero holds gear %s, which the save does not have." % held, advice = "Enter the id of some gear, or null.")

# Frozen shapes: what each generation looked like when it shipped. False forbids a key.

WALLET = {"type": "object", "properties": {"gold": {"type": "number"}}}

SAVE_SHAPES = {
    1: {"properties": {"coins": {"type": "number"}, "wallet": False}},
    2: {"properties": {"coins": False, "wallet": WALLET}},
    3: {"properties": {"coins": False, "wallet": WALLET}, "required": ["difficulty"]},
}

GEAR_SHAPES = {
    1: {"properties": {"wear": False}, "required": ["id"]},
    4: {"properties": {"damage": False, "skin": False}, "required": ["id", "bought_day"]},
}

profile(
    name = "coin-quest",
    title = "Coin Quest",
    recognise = is_coin_quest,
    resembles = resembles_coin_quest,
    envelope = [field("Written by build", "build"), field("Saved", "saved_at"), field("Hero", "hero.name"), field("Day", "day")],
    builds = [build("1.0", 1), build("1.2", 2), build("1.3", 3), build("1.4", 4)],
    target = "1.4",
    private = ["account"],
    fixes = [fix("Refill health", heal)],
    fixtures = [
        fixture("coin-quest/v1.json", expected = "coin-quest/v1.expected.json", notes = [
            "reconstructed gear.#.bought_day",
            "lost gear.#.skin",
            "replaced pack.slots.#.item",
        ]),
        fixture("coin-quest/v2.json", expected = "coin-quest/v2.expected.json"),
        fixture("coin-quest/v3.json", expected = "coin-quest/v3.expected.json", notes = ["reconstructed gear.#.bought_day"]),
        fixture("coin-quest/v1.expected.json", expected = "coin-quest/v1.expected.json"),
    ],
)

domain(
    "Save",
    generation = "version",
    current = 3,
    children = [child("Gear", "gear.#"), child("Pack", "pack"), child("Settings", "settings")],
    steps = [
        step(1, 2, open_wallet, "Move coins into a wallet", expect = gold_is_kept),
        step(2, 3, add_difficulty, "Add difficulty"),
    ],
    checks = [check_gold, check_health, check_gear],
    shapes = SAVE_SHAPES,
)

domain("Gear", generation = "version", current = 4, steps = [step(1, 4, date_gear, "Date the equipment")], shapes = GEAR_SHAPES)

domain("Pack", generation = "version", current = 3, steps = [step(1, 3, retire_torches, "Retire torches")])

domain("Settings", generation = "version", current = 2, steps = [step(1, 2, split_volume, "Split the volume")])

overview(file = "coin-quest/overview.star")
