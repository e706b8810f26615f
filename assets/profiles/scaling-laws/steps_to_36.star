"""Versions 1 to 36, which match saves upgraded by the game's own code."""

load("scaling-laws/fields.star", "TABLES", "derive", "empty", "guess", "has_played", "ledger_is_wide", "read", "reset", "resets", "shares_fit", "supplies", "supply", "under")

ALL_MODELS = ["models.#", "shelf.#"]

VERSION_1_KEYS = [
    "version", "companyName", "dayIndex", "cashUsd", "randomState", "reputation", "ownedDataSources", "lifetimeRevenueUsd",
    "lifetimeOperatingCostUsd", "isBankrupt", "rentedAccelerators", "ownedAccelerators", "models",
]

NO_RUN = dict(
    blueprintName = "", architecture = 0, parameterCountBillions = 0.0, trainingTokensBillions = 0.0, dataSources = 0,
    startDayIndex = 0, petaflopDaysRequired = 0.0, petaflopDaysCompleted = 0.0, projectedCapability = 0.0,
    actualTokensBillions = 0.0, computeCashSpentUsd = 0, dataCostPaidUsd = 0,
)

NO_PROJECT = dict(
    name = "", slot = 0, baseFamily = 0, sparsity = 0.0, throughput = 0.0, quality = 0.0, serving = 0.0, reasoning = 0.0,
    researchBudgetUsd = 0, blueprintDurationDays = 0, startedDayIndex = 0, durationDays = 0, petaflopDaysRequired = 0.0,
    petaflopDaysCompleted = 0.0, daysCompleted = 0, cashPaidUsd = 0, researchPower = 0.0, variance = 0.0, generation = 0,
    baselineParameterEfficiency = 1.0, baselineActiveParameterFraction = 1.0, baselineTrainingEfficiency = 1.0,
    baselineInferenceCostMultiplier = 1.0, baselineCapabilityBonus = 0.0,
)

def as_date(day):
    """Days count from 1 January 2022, within the limits of the game's calendar."""
    return max(-3660, min(day, 10980))

def today(save):
    return as_date(read(save, "dayIndex", 0))

def row_for_today(save, table):
    day = today(save)
    return [row for row in TABLES[table] if row["fromDayIndex"] <= day][-1]

def date_hardware(save):
    for key in save.keys(""):
        if key not in VERSION_1_KEYS:
            save.drop(escape(key), why = "Version 1 has no such field, so the game's own upgrade leaves it behind.")
    reset(save, dict(hardwareCatalogVersion = "2026.08.02", trainingComputeShare = 0.7, adoptedArchitectures = [1]))
    supply(save, dict(
        rentedAccelerators = 0, datacenterOrdered = False, datacenterReadyDayIndex = 0, daysInDebt = 0,
        hasActiveRun = False, activeRun = NO_RUN,
    ))
    if read(save, "rentedAccelerators", 0) < 0:
        save.set("rentedAccelerators", 0, why = "A negative number of rented accelerators counts as none.")

    owned = read(save, "ownedAccelerators", 0)
    if owned > 0:
        card = row_for_today(save, "ownedAcceleratorByDay")
        batch = dict(
            generationId = card["generationId"], tier = 2, purchaseDayIndex = as_date(today(save) - card["assumedAgeDays"]),
            pricePerUnitUsd = card["launchPriceUsd"], leadTimeDays = 0,
        )
        why = "Only the number of owned accelerators was saved. They become the best card of the day, about a year old and bought at list price."
        guess(save, dict(assets = [batch], lifetimeCapitalSpentUsd = owned * card["launchPriceUsd"]), why)
        save.move("ownedAccelerators", "assets.0.units")
    elif save.get("ownedAccelerators") == 0:
        save.move("ownedAccelerators", "lifetimeCapitalSpentUsd")  # Nothing owned is nothing spent.
    else:
        save.drop("ownedAccelerators", why = "This is not a number of accelerators, so it counts as none.")
    supply(save, dict(assets = [], lifetimeCapitalSpentUsd = 0))

def market_traits(day):
    return [max(0, min((day - trait["availableFromDayIndex"]) // trait["riseDays"], 12)) for trait in TABLES["traits"]]

def fill_list(model, path, values, why):
    if not model.count(path):
        guess(model, {path: values}, why)

def add_rivals_and_traits(save):
    supply(save, empty("shelf", "upgrades", "fundingRounds", "revenueWindow", "rivals"))
    reset(save, dict(founderEquity = 1.0, intelSubscription = 0, hasFundingOffer = False))
    supply(save, dict(
        lastRoundClosedDayIndex = 0, offerStage = 0, offerOpenedDayIndex = 0, offerExpiresDayIndex = 0, offerRaiseUsd = 0,
        offerPreMoneyUsd = 0, offerEquitySold = 0.0, offerSentiment = 1.0, offerIsDownRound = False, daysUntilNextSignal = 0,
    ))
    for model in models(save):
        levels = market_traits(read(model, "releaseDayIndex", 0))
        fill_list(model, "traitLevels", levels, "Models had no traits. Each gets the market average of its release day.")
    save.note(
        "rivals",
        why = "Only the game can rebuild the 13 rival labs, by simulating their history. Here they stay empty and start again from day 0. " +
              "Loading this save in the game instead gives a better result.",
        confirm = True,
    )

def models(save):
    return [model for model in save.each("models.#") if model.kind("") == "dict"]

def add_architectures(save):
    supply(save, dict(customArchitectures = [], architectureProject = NO_PROJECT))
    reset(save, dict(hasArchitectureProject = False))

def rent_petaflops(save):
    units = read(save, "rentedAccelerators", 0)
    if units > 0 and read(save, "rentedPetaflops", 0) <= 0:
        petaflops = units * row_for_today(save, "rentedAcceleratorByDay")["petaflopsPerUnit"]
        derive(save, "rentedPetaflops", petaflops)
    save.default("rentedPetaflops", 0.0)

def infer_research(save):
    reset(save, dict(archetype = 0, defaultPriceMultiplier = 1.0, hasResearchProject = False))
    supply(save, dict(
        founderTraits = [], unlockedResearch = [], researchNode = 0, researchStartedDayIndex = 0, researchDurationDays = 0,
        researchPetaflopDaysRequired = 0.0, researchPetaflopDaysCompleted = 0.0, researchDaysCompleted = 0, researchCashPaidUsd = 0,
    ))
    save.append("unlockedResearch", 101)
    sources, architectures = read(save, "ownedDataSources", 0), read(save, "adoptedArchitectures", [])
    for grant in TABLES["researchGrants"]:
        by_data = grant["dataMask"] and sources & grant["dataMask"] == grant["dataMask"]
        by_architecture = grant["architecture"] and grant["architecture"] in architectures
        if by_data or by_architecture or (grant["ifAnyAsset"] and save.count("assets")):
            why = "There was no research tree. The company is credited with the research behind the data, architectures and hardware it owns."
            save.append("unlockedResearch", grant["node"], why = why)

def add_staff(save):
    supply(save, empty("staff", "incidents"))
    reset(save, dict(officeTier = 0, lifetimeFinesUsd = 0))

add_pricing = resets(
    pricingModel = 0, paidPriceMultiplier = 1.0, subscriptionPriceUsdPerMonth = 20.0, freeTierTokensPerUserPerDay = 0.0,
    companyMarketingDailyUsd = 0, modelMarketingDailyUsd = 0, modelAwareness = 0.0, lifetimeFreeTokensBillions = 0.0,
)

def name_founder(save):
    supply(save, empty("skillLevels", "skillExperience"))
    if target() > 36:  # Later builds rewrote this step to leave the name blank.
        reset(save, dict(founderName = ""))
    else:
        name = "Founder" if read(save, "companyName", "Newco").strip() else "Anonymous"
        guess(save, dict(founderName = name), "The founder had no name, so a placeholder is used.")

def choose_country(save):
    guess(save, dict(worldRegion = 1, homeCountry = 1), "The company had no home. It is placed in the United States, which decides its tax.")
    reset(save, dict(lifetimeTaxPaidUsd = 0))

def add_segments(save):
    reset(save, dict(segmentPlayerShares = [], segmentRivalShares = [], segmentRivalCount = 0))
    supply(save, under(
        ["rivals.#"],
        drift = 0.0, pendingCapabilityAdjustment = 0.0, hasPendingRelease = False, pendingName = "", pendingReleaseDayIndex = 0,
        pendingCapability = 0.0, pendingBrand = 0.0, pendingPrice = 0.0, pendingIsProjection = False,
        plannedReleasesRemaining = -1, waitingForGeneration = 0,
    ))

def split_shares(save):
    reset(save, dict(segmentShares = [], segmentOwnerCount = 0, segmentTypeCount = 0))
    if save.count("segmentPlayerShares") or save.count("segmentRivalShares"):
        save.note("segmentPlayerShares", why = "The old market shares cannot be split by model type. They stay in the file, but the game no longer reads them.")

def add_families(save):
    reset(save, under(ALL_MODELS, family = ""))
    supply(save, under(["activeRun"], modelType = 0, family = ""))
    if save.get("hasActiveRun"):
        reset(save, {"activeRun.family": ""})
        if not save.get("activeRun.modelType"):
            save.note("activeRun.modelType", why = "The model type of the training run in progress is not carried over.")

def open_ledger(save):
    reset(save, empty("ledgerMonths", "ledgerAmounts"))
    if has_played(save):
        save.note("ledgerAmounts", why = "No monthly accounts were kept, so they start blank.")

def carry_ledger(save):
    reset(save, dict(ledgerCarriedForward = 0))
    if save.count("ledgerMonths") >= 60:
        save.note("ledgerCarriedForward", why = "The ledger holds 60 months. The total of any earlier ones was not kept, so it counts as zero.")
    if not ledger_is_wide(save, 20):
        save.note("ledgerAmounts", why = "The ledger grows from 17 columns to 20, and no step widens it. The game will discard these monthly accounts on load.")

def add_fans(save):
    days = [read(model, "releaseDayIndex", 0) for model in models(save)]
    reset(save, dict(fans = 0.0))
    derive(save, "lastReleaseDayIndex", max([0] + days))
    if days:
        save.note("fans", why = "Fans were not counted, so the models already released have earned none.")

def chart_users(save):
    reset(save, empty("userHistory"))
    if save.count("models"):
        save.note("userHistory", why = "Past user numbers were not kept, so their chart starts blank.")

def add_news(save):
    tier = read(save, "intelSubscription", 0)
    derive(save, "memberships", [tier] if tier in (1, 2, 3) else [])
    reset(save, dict(news = [], signalCountdowns = [], newsUnread = 0, daysUntilNextDossier = 0, nextDossierLab = 0))
    reset(save, under(["models.#"], lifetimeRevenueUsd = 0, daysOnSale = 0, peakUsers = 0.0, retiredDayIndex = -3660))
    if save.count("models"):
        save.note("models.#.lifetimeRevenueUsd", why = "Earnings, days on sale and peak users were not kept for each model, so they start at zero.")

add_choices = resets(under(ALL_MODELS, shape = 1), {"activeRun.choices": dict(precision = 1, shape = 1, deduplication = 1, cutoffMonthsBack = 0)})

def add_safety(save):
    lowest = dict(assaTier = 0, redTeamTier = 0, dataProtectionTier = -1, safetyEffort = 1)
    trained = ALL_MODELS + (["activeRun.choices"] if save.get("hasActiveRun") else [])
    guess(save, under(trained, **lowest), "Nobody chose a safety level when this model was trained, so it gets the lowest.")
    reset(save, under(["activeRun.choices"], **lowest))

def add_regulator(save):
    reset(save, dict(actionOpen = False))
    supply(save, dict(
        actionDaysElapsed = 0, actionModel = "", actionFineUsd = 0, actionWithdrawal = False, actionReputationLoss = 0.0,
        actionHeadline = "", actionSeverity = "",
    ))

add_hiring = resets(
    under(["staff.#"], name = "", position = 0, source = 1, hourlyWageUsd = 0.0),
    approaches = [], remotePartnership = False, nextCandidateId = 1, hiringRandomState = 0,
)

def unlocks(node):
    """A step for an ability that used to be free and now needs research."""

    def unlock(save):
        save.default("unlockedResearch", [])
        if node not in read(save, "unlockedResearch", []):
            save.append("unlockedResearch", node)

    return unlock

def upgrade_shelf(save):
    save.default("shelf.#.traitLevels", [])
    reset(save, {"upgrades.#.onShelf": False})

def finish_tutorial(save):
    guess(save, dict(guideStage = 3, guideBannerDismissed = True), "This campaign is older than the tutorial, which is marked as done.")
    reset(save, dict(guideStep = 0, guideStartingCashUsd = 0))

def list_versions(save):
    for model in models(save):
        name = read(model, "name", "")
        first = dict(
            name = name if name.strip() else "Release",
            releasedDayIndex = read(model, "releaseDayIndex", 0),
            capability = read(model, "capability", 0.0),
            priceUsdPerMonth = read(save, "subscriptionPriceUsdPerMonth", 20.0),
            freeTokensPerDay = read(save, "freeTierTokensPerUserPerDay", 0.0),
            adoption = 1.0,
        )
        fill_list(model, "versions", [first], "Launch prices were not kept, so each model's first version records today's prices.")
    if not shares_fit(save):
        save.note("segmentShares", why = "These market shares are for fewer labs than the game now has. It will discard them on load.")

STEPS_TO_36 = [
    step(1, 2, date_hardware, "Date the owned accelerators"),
    step(2, 3, add_rivals_and_traits, "Add rivals, funding and model traits"),
    step(3, 4, add_architectures, "Add in-house architectures"),
    step(4, 5, rent_petaflops, "Rent compute by the petaflop"),
    step(5, 6, infer_research, "Add the research tree"),
    step(6, 7, supplies(loans = []), "Add loans"),
    step(7, 8, add_staff, "Add staff and offices"),
    step(8, 9, add_pricing, "Add pricing and marketing"),
    step(9, 10, name_founder, "Name the founder"),
    step(10, 11, choose_country, "Give the company a home"),
    step(11, 12, resets(under(ALL_MODELS, modelType = 1), activeRunType = 1), "Add model types"),
    step(12, 13, add_segments, "Add market segments"),
    step(13, 14, split_shares, "Split market shares by model type"),
    step(14, 15, add_families, "Add model families"),
    step(15, 16, open_ledger, "Open the ledger"),
    step(16, 17, carry_ledger, "Carry old months forward"),
    step(17, 18, add_fans, "Add fans"),
    step(18, 19, resets(hostingPackages = [], qualityDemanded = 0.0, qualityCapacity = 0.0, qualityPackagedShare = 0.0), "Add hosting"),
    step(19, 20, chart_users, "Chart the users"),
    step(20, 21, resets(researchPoints = 0.0, researchFundingMode = 0, researchMonthlyUsd = 1000, researchRevenueShare = 0.0), "Fund research"),
    step(21, 22, resets(awareness = [], campaigns = []), "Add marketing campaigns"),
    step(22, 23, add_news, "Add news and model earnings"),
    step(23, 24, resets(mail = [], accruedTaxUsd = 0, taxYear = 0, daysUntilNextApplicant = 40), "Add mail and yearly tax"),
    step(24, 25, add_choices, "Add training choices"),
    step(25, 26, resets(founderLook = "", founderGlasses = 0), "Add the founder's look"),
    step(26, 27, add_safety, "Add safety levels"),
    step(27, 28, add_regulator, "Add regulatory action"),
    step(28, 29, resets(ownedOffices = []), "Add owned offices"),
    step(29, 30, resets(empty("decorKinds", "decorX", "decorZ", "decorPlaced")), "Add furniture"),
    step(30, 31, add_hiring, "Add hiring"),
    step(31, 32, unlocks(208), "Keep mixed precision"),
    step(32, 33, upgrade_shelf, "Allow upgrades on the shelf"),
    step(33, 34, unlocks(209), "Keep single precision"),
    step(34, 35, finish_tutorial, "Add the tutorial"),
    step(35, 36, list_versions, "List each model's versions"),
]
