"""Hollow Knight: Silksong. The game migrates its own saves, so there are no steps."""

LAYERS = ["dotnet-string", "base64", layer("aes", key = "UKu52ePUBwetZ9wNX88o54dnfKRu0T1l", mode = "ecb")]

# A restore point holds a second whole file in its member data.
RESTORE_POINT = LAYERS + [layer("string", path = "data", layers = ["base64"] + LAYERS)]

profile(
    name = "silksong",
    title = "Hollow Knight: Silksong",
    recognise = lambda file: file.has("playerData.silk") and file.has("playerData.geo") and file.has("sceneData"),
    format = [RESTORE_POINT, LAYERS],
    slots = ["data.saveGameData"],
    envelope = [field("Game version", "playerData.version")],
    private = ["playerData.date"],
    folders = {
        "windows": ["%LocalLow%/Team Cherry/Hollow Knight Silksong/*"],
        "linux": ["~/.config/unity3d/Team Cherry/Hollow Knight Silksong/*"],
        "darwin": ["~/Library/Application Support/unity.Team-Cherry.Silksong/*"],
    },
    skip = ["shared.dat"],
    fixtures = [fixture(save, expected = save) for save in ["silksong/user1.dat", "silksong/restore.dat"]],
)

overview(file = "silksong/overview.star")
