"""Antimatter Dimensions: an example of a game's own stack of wrappers. It has no steps."""

profile(
    name = "antimatter-dimensions",
    title = "Antimatter Dimensions",
    recognise = lambda file: file.has("antimatter") and file.has("dimensionBoosts"),
    format = [
        layer("prefix", text = "AntimatterDimensionsSavefileFormatAAB"),
        layer("suffix", text = "EndOfSavefile"),
        layer("substitute", pairs = [("0b", "+"), ("0c", "/"), ("0a", "0")]),
        layer("base64", no_padding = True),
        layer("zlib"),
    ],
    envelope = [field("Save version", "version"), field("Antimatter", "antimatter")],
    fixtures = [fixture("antimatter-dimensions/invented.txt", expected = "antimatter-dimensions/invented.txt")],
)
