"""The cards of an Antimatter Dimensions save. Amounts that can pass 1e308 are kept as text."""

def amount(label, path):
    return field(label, path, min = 0)

ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"]

overview([
    card("Antimatter", note = "Large amounts are written as in 1.5e+308.", parts = [
        amount("Antimatter", "antimatter"),
        amount("Dimension boosts", "dimensionBoosts"),
        amount("Galaxies", "galaxies"),
    ]),
    card("Antimatter dimensions", [rows(
        "dimensions.antimatter.#",
        names = dict(enumerate(ORDINALS)),
        columns = [amount("Amount", "amount"), amount("Bought", "bought")],
    )]),
    card("Infinity", [
        amount("Infinity points", "infinityPoints"),
        amount("Infinities", "infinities"),
        field("Infinity is broken", "break"),
        amount("Replicanti", "replicanti.amount"),
    ]),
    card("Eternity", [
        amount("Eternity points", "eternityPoints"),
        amount("Eternities", "eternities"),
        amount("Time theorems", "timestudy.theorem"),
        amount("Tachyon particles", "dilation.tachyonParticles"),
        amount("Dilated time", "dilation.dilatedTime"),
    ]),
    card("Reality", [
        amount("Realities", "realities"),
        amount("Reality machines", "reality.realityMachines"),
        amount("Imaginary machines", "reality.imaginaryMachines"),
        amount("Perk points", "reality.perkPoints"),
    ]),
])
