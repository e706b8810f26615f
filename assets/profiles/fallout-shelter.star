"""Fallout Shelter. The game migrates its own saves, so there are no steps."""

KEY = raw.unhex("a7ca9f3366d892c2f0bef417341ca971b69ae9f7bacccffcf43c62d1d7d021f9")

profile(
    name = "fallout-shelter",
    title = "Fallout Shelter",
    recognise = lambda file: file.has("vault.VaultName") and file.has("dwellers.dwellers"),
    format = ["base64", layer("aes", key = KEY, iv = "tu89geji340t89u2")],
    envelope = [field("Game version", "appVersion"), field("Vault", "vault.VaultName")],
    private = ["deviceName", "dwellers.dwellers.#.name", "dwellers.dwellers.#.lastName"],
    folders = {"windows": ["%LOCALAPPDATA%/FalloutShelter"]},
    skip = ["*.bkp"],
    fixtures = [fixture("fallout-shelter/Vault1.sav", expected = "fallout-shelter/Vault1.sav")],
)

overview(file = "fallout-shelter/overview.star")
