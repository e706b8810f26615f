"""Versions 36 to 77. These were read from the game's source and never compared with its output."""

load("scaling-laws/fields.star", "derive", "empty", "guess", "has_played", "ledger_is_wide", "read", "reset", "resets", "supply", "under")

def group_upgrades(save):
    owed = read(save, "guideFreeResearchOwed", False)
    derive(save, "guideFavourGranted", owed)
    for upgrade in save.each("upgrades.#"):
        derive(upgrade, "stepTraits", [read(upgrade, "trait", 0)])
        derive(upgrade, "stepTargetLevels", [read(upgrade, "targetLevel", 0)])
    if origin() >= 37 and read(save, "guideStage", 0) and not owed:
        save.note("guideFavourGranted", why = "If the tutorial's free research was already spent, the save does not say so. It counts as never given.")

def add_relations(save):
    reset(save, empty(
        "benefits", "poachedRivalStaff", "relationLabs", "relationValues", "relationHistoryLabs", "relationHistoryDays",
        "relationHistoryDeltas", "relationHistoryKeys", "relationHistorySubjects", "effectKinds", "effectStartDays",
        "effectDays", "effectMagnitudes", "effectModelIndices",
    ))
    derive(save, "firstReleaseWindowUsed", save.count("models") > 0)
    guess(save, dict(lastTroubleDayIndex = -1), "Past trouble was not dated, so the company is taken never to have had any.")
    guess(save, dict(rosterSeed = read(save, "randomState", 0) or 1554098974), "Rival staff had no seed, so one is taken from the campaign's random state.")

add_lawsuits = resets(
    empty(
        "smearLabs", "smearDamage", "smearQuietLabs", "smearQuietUntil", "lawsuitTargets", "lawsuitFiledDays", "lawsuitDamages",
        "lawsuitCosts", "lawsuitGrounds", "lawsuitDaysElapsed", "lawsuitVerdicts", "lawsuitAwarded",
    ),
    acquisitionFrom = -1, acquisitionMadeDay = -1, acquisitionRefusedOnDayIndex = -1, lastScandalDayIndex = -1,
    acquisitionAmountUsd = 0, acquisitionDaysElapsed = 0, acquiredForUsd = 0, acquisitionMultiple = 1.0, lastFreeTierSeen = -1.0,
)

add_grants = resets(empty(
    "grantOfferIds", "grantOfferDays", "grantHeldIds", "grantHeldStartDays", "grantHeldBaselines", "grantHeldDaysElapsed",
    "grantHeldBroken", "grantsCompleted", "grantQuietIds", "grantQuietUntilDays",
))

def keep_messages(save):
    reset(save, empty("messages"))
    if has_played(save):
        save.note("messages", why = "Earlier phone messages were not kept, so the list starts blank.")

add_programme = resets(
    programmeSigned = False, programmeSignatory = 0, programmeSignedDay = 0, programmeFailures = 0, programmePaidOutUsd = 0,
    programmeSectors = [], programmeLastFailureDay = -9999, programmeLastDelivery = 1.0,
)

def chart_revenue(save):
    reset(save, {"models.#.recentRevenue": []})
    if save.count("models"):
        save.note("models.#.recentRevenue", why = "Daily takings were not kept, so each model's last month starts blank.")

def let_rivals_sue(save):
    derive(save, "lawsuitAgainstUs", [0] * save.count("lawsuitTargets"))
    reset(save, dict(
        smearThreatOpen = False, smearThreatAnswered = False, smearThreatLab = 0, smearThreatOpenedDay = 0,
        smearThreatSettlementUsd = 0, smearThreatMailId = 0, smearThreatDaysElapsed = 0,
    ))

def begin_grants(save):
    derive(save, "grantHeldBegun", [True] * save.count("grantHeldIds"))

def add_shareholders(save):
    if read(save, "founderEquity", 1.0) >= 0.9999 and not save.count("fundingRounds"):
        first = dict(holderInvestors = [1], holderFractions = [0.02], holderPaidUsd = [0], holderSinceDayIndex = [0], founderEquity = 0.98)
        guess(save, first, "Every company now starts with an outside shareholder, who takes 2% from the founder and pays nothing.")
    else:
        reset(save, empty("holderInvestors", "holderFractions", "holderPaidUsd", "holderSinceDayIndex"))
        save.note("holderInvestors", why = "The save does not say who bought shares, so past investors stay unnamed.")
    reset(save, empty(
        "deskInvestors", "deskStages", "deskOpenedDayIndex", "deskExpiresDayIndex", "deskRaiseUsd", "deskPreMoneyUsd",
        "deskEquityAsked", "deskSentiment", "deskIsDownRound",
    ))
    reset(save, dict(lastInvestorCallDayIndex = -1))

plan_versions = resets(under(["upgrades.#"], plannedVersionName = "", plannedPriceUsdPerMonth = 0.0, plannedFreeTokensPerDay = 0.0))

def widen_ledger(save, columns):
    """Ends each month with a zero. A ledger of any other width is left alone."""

    def widen(amounts):
        return [amount for start in range(0, len(amounts), columns) for amount in amounts[start:start + columns] + [0]]

    if save.count("ledgerAmounts") and ledger_is_wide(save, columns):
        save.convert("ledgerAmounts", widen)

def book_rent(save):
    if origin() > 16 and not ledger_is_wide(save, 26):  # The step from 16 gives its own note.
        save.note("ledgerAmounts", why = "The ledger grew to 26 columns, and no step widens it that far. The game will discard these monthly accounts on load.")
    widen_ledger(save, 26)

def name_cards(save):
    reset(save, empty("hallCards"))
    if any(read(save, "hallAccelerators", [])):
        save.note("hallCards", why = "The save does not say which cards are in the server room. The game will guess on the next day played.")

SUPPORT_HOURS = ["supportLowHours", "supportJudgedHours", "supportMediumHours", "supportHighHours"]

def add_support(save):
    reset(save, {name: 0.0 for name in SUPPORT_HOURS})
    reset(save, dict(supportDeflection = 0, supportTraining = 0, supportAgentLevel = 0, supportAgentsWorking = 0))
    save.default("qualitySupportMultiplier", 0.0)

def announce_support(save):
    fields = dict(supportAnnounced = any([read(save, name, 0) > 0 for name in SUPPORT_HOURS]))
    if origin() == 63:
        guess(save, fields, "The save does not say whether support was introduced to the player. It was if any tickets are waiting.")
    else:
        reset(save, fields)

def add_alliances(save):
    reset(save, empty(
        "offerLabs", "offerKinds", "offerSentDays", "dealLabs", "dealKinds", "dealStartDays", "dealEndDays",
        "allianceLabs", "allianceLevels", "allianceSinceDays", "allianceEverSigned", "campaignMembers",
    ))
    reset(save, dict(campaignTerm = -1))
    supply(save, dict(campaignStartDay = 0, campaignEndDay = 0))

def keep_past_deals(save):
    reset(save, empty("dealPastLabs", "dealPastKinds", "dealPastStartDays", "dealPastEndDays", "dealPastOutcomes"))
    if origin() == 66 and has_played(save):
        save.note("dealPastLabs", why = "Finished deals were not kept, so their history starts blank.")

def count_tickets(save):
    reset(save, dict(supportResolved = 0.0))
    if origin() >= 63 and (save.get("supportAnnounced") or save.count("models")):
        save.note("supportResolved", why = "Resolved tickets were not counted, so the count starts at zero.")

def queue_renewals(save):
    supply(save, empty("renewalLabs", "renewalKinds", "renewalDays"))
    if not save.count("renewalLabs") and read(save, "renewalLab", -1) >= 0:
        for name in ["renewalLab", "renewalKind", "renewalDay"]:
            save.append(name + "s", read(save, name, 0))

def resell_capacity(save):
    reset(save, dict(capacityResale = 0, capacitySales = []))
    widen_ledger(save, 28)

def choose_logo(save):
    guess(save, dict(companyLogo = "custom_logo_1"), "Nobody picked a logo, so the company gets the first one.")

def unverified(start, end, run, title):
    return step(start, end, run, title, verified = False)

STEPS_TO_77 = [
    unverified(36, 37, resets(guideFreeResearchOwed = False), "Add the tutorial's gift"),
    unverified(37, 38, resets(empty("hallRacks", "hallAccelerators", "hallFans"), hasServerRoom = False, serverRoomWasAGift = False), "Add the server room"),
    unverified(38, 39, group_upgrades, "Group upgrades"),
    unverified(39, 40, resets(feedbackLetterSent = False), "Add the feedback letter"),
    unverified(40, 41, add_relations, "Add benefits and relations"),
    unverified(41, 42, add_lawsuits, "Add smears, lawsuits and takeovers"),
    unverified(42, 43, resets(empty("shareLabs", "shareCounts", "shareCostBasis", "acquiredLabs")), "Add shares in rivals"),
    unverified(43, 44, add_grants, "Add grants"),
    unverified(44, 45, resets(storeRackKinds = [], storeRackCounts = [], storeFans = 0), "Add the store room"),
    unverified(45, 46, resets(under(["staff.#"], bonusDays = 0, startHour = 8, endHour = 16)), "Add working hours"),
    unverified(46, 47, resets(walkthroughsDone = [], walkthroughsDismissed = []), "Add walkthroughs"),
    unverified(47, 48, keep_messages, "Keep phone messages"),
    unverified(48, 49, add_programme, "Add the programme"),
    unverified(49, 50, chart_revenue, "Chart each model's takings"),
    unverified(50, 51, let_rivals_sue, "Let rivals sue"),
    unverified(51, 52, begin_grants, "Mark grants as begun"),
    unverified(52, 53, add_shareholders, "Name the shareholders"),
    unverified(53, 54, resets(empty("bankedResearchNodes", "bankedResearchDays", "bankedResearchPetaflopDays")), "Bank research"),
    unverified(54, 55, resets(powerPlantSites = [], powerPlantReadyDays = []), "Add power plants"),
    unverified(55, 56, plan_versions, "Plan versions"),
    unverified(56, 57, book_rent, "Give rent a ledger column"),
    unverified(57, 58, resets(isSandbox = False), "Add the sandbox"),
    unverified(58, 59, resets(under(["models.#", "shelf.#", "activeRun.choices"], tokenizer = 0, tokenizerAdaptation = 0)), "Add tokenizers"),
    unverified(59, 60, resets(refusesApplications = False), "Allow refusing applications"),
    unverified(60, 61, resets(hallCoolers = [], hallOverclock = []), "Add cooling"),
    unverified(61, 62, name_cards, "Name the server room's cards"),
    unverified(62, 63, add_support, "Add support"),
    unverified(63, 64, announce_support, "Announce support"),
    unverified(64, 65, resets(wantedResearch = []), "Add wanted research"),
    unverified(65, 66, add_alliances, "Add deals and alliances"),
    unverified(66, 67, keep_past_deals, "Keep finished deals"),
    unverified(67, 68, resets(renewalLab = -1, renewalKind = 0, renewalDay = 0), "Add renewals"),
    unverified(68, 69, resets(allianceCalledLabs = [], allianceCalledDays = []), "Add calls on allies"),
    unverified(69, 70, count_tickets, "Count resolved tickets"),
    unverified(70, 71, lambda save: widen_ledger(save, 27), "Widen the ledger"),
    unverified(71, 72, queue_renewals, "Queue renewals"),
    unverified(72, 73, resets(accountDetection = 0, multiAccountBanOn = False, multiAccountBanBuilt = False, duplicateServing = []), "Detect duplicate accounts"),
    unverified(73, 74, resell_capacity, "Resell capacity"),
    unverified(74, 75, resets(empty("bookedEventIds", "bookedEventYears", "bookedEventTiers"), eventEarlyAccess = False), "Add events"),
    unverified(75, 76, choose_logo, "Add the company logo"),
    unverified(76, 77, resets(autoRenewLabs = []), "Add automatic renewal"),
]
