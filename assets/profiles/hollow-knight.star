"""Hollow Knight. The game migrates its own saves, so there are no steps."""

LAYERS = ["dotnet-string", "base64", layer("aes", key = "UKu52ePUBwetZ9wNX88o54dnfKRu0T1l", mode = "ecb")]

def is_save(file):
    return file.has("playerData.geo") and file.has("sceneData") and not file.has("playerData.silk")

profile(
    name = "hollow-knight",
    title = "Hollow Knight",
    recognise = is_save,
    format = LAYERS,
    envelope = [field("Game version", "playerData.version")],
    private = ["playerData.date"],
    folders = {
        "windows": ["%LocalLow%/Team Cherry/Hollow Knight"],
        "linux": ["~/.config/unity3d/Team Cherry/Hollow Knight"],
        "darwin": ["~/Library/Application Support/unity.Team Cherry.Hollow Knight"],
    },
    skip = ["shared.dat"],
    fixtures = [fixture("hollow-knight/user1.dat", expected = "hollow-knight/user1.dat")],
)

overview(file = "hollow-knight/overview.star")
