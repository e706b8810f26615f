"""Invented saves: one for each step, holding little more than the step reads, and a new campaign for the whole chain."""

# By the version that the step starts from.
NOTES = {
    1: ["replaced rentedAccelerators", "reconstructed assets", "reconstructed lifetimeCapitalSpentUsd"],
    2: ["reconstructed models.#.traitLevels", "replaced models.#.traitLevels", "lost rivals"],
    5: ["reconstructed unlockedResearch"],
    9: ["reconstructed founderName"],
    10: ["reconstructed worldRegion", "reconstructed homeCountry"],
    13: ["lost segmentPlayerShares"],
    14: ["lost activeRun.modelType"],
    15: ["lost ledgerAmounts"],
    16: ["lost ledgerAmounts"],
    17: ["lost fans"],
    19: ["lost userHistory"],
    22: ["lost models.#.lifetimeRevenueUsd"],
    26: [
        "reconstructed models.#.assaTier",
        "reconstructed models.#.redTeamTier",
        "reconstructed models.#.dataProtectionTier",
        "reconstructed models.#.safetyEffort",
    ],
    34: ["reconstructed guideStage", "reconstructed guideBannerDismissed"],
    35: ["reconstructed models.#.versions", "lost segmentShares"],
    38: ["lost guideFavourGranted"],
    40: ["reconstructed lastTroubleDayIndex", "reconstructed rosterSeed"],
    47: ["lost messages"],
    49: ["lost models.#.recentRevenue"],
    52: [
        "reconstructed holderInvestors",
        "reconstructed holderFractions",
        "reconstructed holderPaidUsd",
        "reconstructed holderSinceDayIndex",
        "replaced founderEquity",
    ],
    61: ["lost hallCards"],
    63: ["reconstructed supportAnnounced"],
    66: ["lost dealPastLabs"],
    69: ["lost supportResolved"],
    75: ["reconstructed companyLogo"],
}

NEW_CAMPAIGN_NOTES = {
    36: [
        "lost rivals",
        "reconstructed founderName",
        "reconstructed worldRegion",
        "reconstructed homeCountry",
        "reconstructed guideStage",
        "reconstructed guideBannerDismissed",
    ],
    77: [
        "lost rivals",
        "reconstructed worldRegion",
        "reconstructed homeCountry",
        "reconstructed guideStage",
        "reconstructed guideBannerDismissed",
        "reconstructed lastTroubleDayIndex",
        "reconstructed rosterSeed",
        "reconstructed holderInvestors",
        "reconstructed holderFractions",
        "reconstructed holderPaidUsd",
        "reconstructed holderSinceDayIndex",
        "replaced founderEquity",
        "reconstructed companyLogo",
    ],
}

def file(name):
    return "scaling-laws/fixtures/%s.json" % name

FIXTURES = [
    fixture(file(version), expected = file("%d.expected" % version), notes = NOTES.get(version, []), to = str(version + 1))
    for version in range(1, 77)
] + [
    fixture(file("new"), expected = file("new.%d" % version), notes = notes, to = str(version))
    for version, notes in NEW_CAMPAIGN_NOTES.items()
] + [fixture(file("new.77"), expected = file("new.77"), to = "77")]
