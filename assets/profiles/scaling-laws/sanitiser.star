"""What build 36 corrects, without a word, when it loads a save.

All of these are warnings: the game never refuses a save for them, and its own saves break some.
"""

load("scaling-laws/fields.star", "TABLES", "ledger_is_wide", "read", "shares_fit")

IDS = TABLES["ids"]
DESKS = {0: 0, 1: 10, 2: 20, 3: 120, 4: 400}
COUNTRIES = {1: range(1, 5), 2: range(10, 16), 3: range(20, 26)}

# path: (least, most). None is no limit.
RANGES = {
    "dayIndex": (0, 10980),
    "cashUsd": (-1000000000000, 1000000000000),
    "reputation": (0, 1),
    "trainingComputeShare": (0, 1),
    "founderEquity": (0, 1),
    "lifetimeRevenueUsd": (0, None),
    "lifetimeOperatingCostUsd": (0, None),
    "lifetimeCapitalSpentUsd": (0, None),
    "rentedPetaflops": (0, 5000000),
    "subscriptionPriceUsdPerMonth": (0, 2000),
    "paidPriceMultiplier": (0.05, 10),
    "defaultPriceMultiplier": (0.05, 10),
    "freeTierTokensPerUserPerDay": (0, 2000000),
    "companyMarketingDailyUsd": (0, 500000000),
    "modelMarketingDailyUsd": (0, 500000000),
    "fans": (0, None),
    "researchPoints": (0, None),
    "researchMonthlyUsd": (0, 5000000),
    "skillLevels.#": (0, 100),
    "assets.#.units": (None, 10000000),
    "assets.#.pricePerUnitUsd": (0, 10000000),
    "assets.#.leadTimeDays": (0, 1500),
    "assets.#.purchaseDayIndex": (-3660, 10980),
    "models.#.releaseDayIndex": (0, 10980),
    "models.#.capability": (0, 100),
    "models.#.activeParameterCount": (1000000, 1000000000000000),
    "models.#.priceMultiplier": (0.05, 10),
    "models.#.traitLevels.#": (0, 12),
    "staff.#.skill": (1, 5),
    "loans.#.termDays": (None, 8000),
}

# path: (the known values, what any other becomes)
CHOICES = {
    "models.#.modelType": (range(1, 6), 1),
    "officeTier": (range(5), 0),
    "pricingModel": (range(3), 0),
    "archetype": (range(5), 0),
    "worldRegion": (range(1, 4), 1),
}

NAMES = {"companyName": "Newco", "founderName": "Anonymous", "models.#.name": "Untitled model"}

def is_number(value):
    return type(value) in ("int", "float")

def is_among(value, known):
    return type(value) == "int" and value in known

def number(entry, path):
    value = entry.get(path)
    return value if is_number(value) else 0

def will_become(field, value):
    """Warns if the game will change this field, and offers to make the change now."""
    if field.get("") != value:
        field.warn(
            "",
            "The game will change %s to %s on load." % (repr(field.get("")), repr(value)),
            advice = "Enter a value that the game accepts, or leave it to the game.",
            fix = lambda field: field.set("", value, why = "The game would make this change on load."),
        )

def clamp(field, least, most):
    value = field.get("")
    if not is_number(value):
        field.warn("", "The game expects a number here.", advice = "Enter a number.")
    elif least != None and value < least:
        will_become(field, least)
    elif most != None and value > most:
        will_become(field, most)

def check_values(save):
    for path, (least, most) in RANGES.items():
        for field in save.each(path):
            clamp(field, least, most)
    for loan in save.each("loans.#"):
        for field in loan.each("repaidUsd"):
            clamp(field, 0, max(0, number(loan, "totalRepaymentUsd")))
    for path, (known, fallback) in CHOICES.items():
        for field in save.each(path):
            if not is_among(field.get(""), known):
                will_become(field, fallback)
    for path, blank in NAMES.items():
        for field in save.each(path):
            will_become(field, str(read(field, "", "")).strip() or blank)

def check_codes(save):
    for field in save.each("ownedDataSources"):
        will_become(field, int(number(field, "")) & 255)
    for field in save.each("randomState"):
        will_become(field, field.get("") or 1)
    countries = COUNTRIES.get(number(save, "worldRegion"), COUNTRIES[1])
    for field in save.each("homeCountry"):
        if not is_among(field.get(""), countries):
            will_become(field, countries[0])

def will_remove(save, path, count, noun, reason, advice):
    if count > 0:
        save.warn(path, "%d of %d %s will be removed on load: %s." % (count, save.count(path), noun, reason), advice = advice)

def sift(save, path, noun, stays, reason):
    """Warns of the entries that the game removes, and returns how many it keeps."""
    kept = len([entry for entry in save.each(path + ".#") if stays(entry)])
    will_remove(save, path, save.count(path) - kept, noun, reason, "Correct them, or accept that they go.")
    return kept

def known(path, ids):
    return lambda entry: is_among(entry.get(path), ids)

def check_lists(save):
    def asset_stays(asset):
        return number(asset, "units") > 0 and number(asset, "generationId") in IDS["HardwareGenerationId"] and number(asset, "tier") in IDS["ComputeTier"]

    def upgrade_stays(upgrade):
        models = save.count("shelf" if upgrade.get("onShelf") else "models")
        return is_among(number(upgrade, "trait"), range(11)) and is_among(number(upgrade, "modelIndex"), range(models))

    def loan_stays(loan):
        return number(loan, "product") in IDS["LoanProduct"] and number(loan, "principalUsd") > 0 and number(loan, "termDays") > 0

    sift(save, "assets", "hardware batches", asset_stays, "no units, or an unknown card or tier")
    sift(save, "models", "models", known("architecture", IDS["ArchitectureId"]), "unknown architecture")
    sift(save, "unlockedResearch", "research nodes", known("", IDS["ResearchNodeId"]), "unknown id")
    sift(save, "adoptedArchitectures", "architectures", known("", IDS["ArchitectureId"]), "unknown id")
    sift(save, "founderTraits", "founder traits", known("", IDS["FounderTrait"]), "unknown id")
    for path, stays, reason in [("upgrades", upgrade_stays, "unknown trait or model"), ("loans", loan_stays, "unknown product, or no amount or term")]:
        kept = sift(save, path, path, stays, reason)
        will_remove(save, path, kept - 3, path, "the game keeps the first 3", "Put the three that matter first.")

    staff = sift(save, "staff", "staff", known("role", range(1, 6)), "unknown role")
    desks = DESKS.get(number(save, "officeTier"), 0)
    reason = "the office has %d desks, and remote workers count too" % desks
    will_remove(save, "staff", staff - desks, "staff", reason, "Raise officeTier to keep them.")

def check_grids(save):
    if not ledger_is_wide(save, 20):
        save.warn("ledgerAmounts", "The monthly accounts will be discarded on load: the game needs 20 amounts for each month.", advice = "Play on; the accounts start again from this month.")
    if not shares_fit(save):
        save.warn("segmentShares", "The market shares will be discarded on load: the game needs exactly 350.", advice = "Play on; the game works out new ones.")

SANITISER = [check(rules, at = [36]) for rules in [check_values, check_codes, check_lists, check_grids]]
