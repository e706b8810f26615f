def big(title, path):
    return card(title, [field("Digits", path + ".mantissa", min = 0), field("Power of ten", path + ".exponent")])

overview([
    big("Antimatter", "antimatter"),
    big("Infinity points", "infinityPoints"),
    big("Infinities", "infinities"),
    big("Eternity points", "eternityPoints"),
    big("Eternities", "eternities"),
])
