"""Scaling Laws, a Unity tycoon game. A campaign is one JSON string in PlayerPrefs, or that string in a file."""

load("scaling-laws/fixtures.star", "FIXTURES")
load("scaling-laws/sanitiser.star", "SANITISER")
load("scaling-laws/steps_to_36.star", "STEPS_TO_36")
load("scaling-laws/steps_to_77.star", "STEPS_TO_77")

# Every version writes these, but any may be missing from a save that still loads. Any tycoon game might have the first.
TYCOON_KEYS = ["companyName", "dayIndex", "cashUsd", "randomState", "isBankrupt"]
OWN_KEYS = [
    "ownedDataSources", "lifetimeRevenueUsd", "lifetimeOperatingCostUsd", "rentedAccelerators", "ownedAccelerators",
    "hardwareCatalogVersion",
]

def count_keys(file, keys):
    return len([key for key in keys if file.has(key)])

def resembles_campaign(file):
    # One that has lost its version is still claimed, to be refused for that: the game would start a new campaign over it.
    return count_keys(file, TYCOON_KEYS + OWN_KEYS) >= (3 if file.has("version") else 6)

def is_campaign(file):
    return resembles_campaign(file) and (file.slot != None or count_keys(file, OWN_KEYS) > 0)

profile(
    name = "scaling-laws",
    title = "Scaling Laws",
    recognise = is_campaign,
    resembles = resembles_campaign,
    slots = [escape("ScalingLaws.Campaign" + suffix) for suffix in ["", ".2", ".3", ".4"]],
    envelope = [field("Company", "companyName"), field("Day", "dayIndex", note = "day 0 is 1 January 2022"), field("Cash", "cashUsd")],
    builds = [build("36", 36), build("77", 77, label = "not verified against the game")],
    target = "36",
    private = ["founderName", "companyName"],
    float32 = ["decorX.#", "decorZ.#"],
    folders = {"linux": ["~/.config/unity3d/HCK Labs/Scaling Laws", "~/.config/unity3d/DefaultCompany/ScalingLaws"]},
    fixtures = FIXTURES,
)

domain("Campaign", generation = "version", current = 77, steps = STEPS_TO_36 + STEPS_TO_77, checks = SANITISER)

overview(file = "scaling-laws/overview.star")
