"""Antimatter Dimensions, for the web and Steam: from any version to 25.

The steps, tables and new-game state are facts from IvarK/AntimatterDimensionsSourceCode at 8ae221fcb07d
(MIT, Copyright (c) 2017 IvarK). See docs/games.md.
"""

load("antimatter-dimensions/after_reality.star", "AFTER_REALITY")
load("antimatter-dimensions/before_reality.star", "BEFORE_REALITY")
load("antimatter-dimensions/every_load.star", "every_load")
load("antimatter-dimensions/reality.star", "reality_update")

PREFIX = "AntimatterDimensionsSavefileFormat"
BODY = [
    layer("substitute", pairs = [("0b", "+"), ("0c", "/"), ("0a", "0")]),
    layer("base64", no_padding = True),
    layer("zlib"),
]

def recognise(file):
    if file.has("aarexModifications"):  # a mod, which has versions of its own
        return False
    if file.has("antimatter"):
        return file.has("dimensionBoosts")
    return file.has("money") and file.has("eightAmount") and file.has("tickSpeedCost")

def invented(name, notes):
    return fixture(
        "antimatter-dimensions/%s.txt" % name,
        expected = "antimatter-dimensions/%s.expected.txt" % name,
        notes = notes,
        tolerance = 1e-9,
    )

profile(
    name = "antimatter-dimensions",
    title = "Antimatter Dimensions",
    recognise = recognise,
    # Codes from before the Reality update are plain base64, which needs no declaring.
    format = [
        [layer("prefix", text = PREFIX + "AAB"), layer("suffix", text = "EndOfSavefile")] + BODY,
        [layer("prefix", text = PREFIX + "AAA")] + BODY,
    ],
    slots = ["saves.*"],  # in the browser's storage
    numbers = "javascript",
    envelope = [field("Save version", "version"), field("Antimatter", "antimatter")],
    private = ["options.saveFileName", "speedrun.name", "IAP.checkoutSession", "reality.automator.scripts"],
    fixtures = [
        invented("oldest", ["reconstructed *", "replaced *", "lost *"]),
        invented("invented", ["reconstructed *", "replaced *"]),
    ],
)

domain(
    "Save",
    generation = "version",
    missing = 0,
    current = 25,
    prepare = every_load,
    steps = BEFORE_REALITY + [below(13, reality_update, "The Reality update")] + AFTER_REALITY,
)

overview(file = "antimatter-dimensions/overview.star")
