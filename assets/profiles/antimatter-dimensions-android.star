"""A code from Antimatter Dimensions' Android app, known by its prefix.

The app has its own data and version numbers, so the web game's steps do not apply.
"""

SAMPLE = "antimatter-dimensions-android/code.txt"

profile(
    name = "antimatter-dimensions-android",
    title = "Antimatter Dimensions (Android)",
    format = [
        layer("prefix", text = "AntimatterDimensionsAndroidSaveFormatAAA"),
        layer("suffix", text = "EndOfSavefile"),
        layer("substitute", pairs = [("0b", "+"), ("0c", "/"), ("0a", "0")]),
        layer("base64", no_padding = True),
        layer("gzip"),
    ],
    envelope = [field("Save version", "version")],
    fixtures = [fixture(SAMPLE, expected = SAMPLE)],
)

overview(file = "antimatter-dimensions-android/overview.star")
