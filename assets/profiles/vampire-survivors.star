"""Vampire Survivors. Its saves name no person. The game migrates its own saves, so there are no steps."""

def is_save(file):
    return file.has("UnlockedWeapons") and file.has("BoughtCharacters") and file.has("Coins")

profile(
    name = "vampire-survivors",
    title = "Vampire Survivors",
    recognise = is_save,
    checksums = [checksum("checksum", lambda text: hashes.sha256(text))],
    folders = {
        "windows": ["%APPDATA%/Vampire_Survivors/saves", "%ProgramFiles(x86)%/Steam/userdata/*/1794680/remote"],
        "linux": ["~/.config/Vampire_Survivors/saves", "~/.local/share/Steam/userdata/*/1794680/remote"],
        "darwin": [
            "~/Library/Application Support/Vampire_Survivors/saves",
            "~/Library/Application Support/Steam/userdata/*/1794680/remote",
        ],
    },
    fixtures = [fixture("vampire-survivors/SaveData.sav", expected = "vampire-survivors/SaveData.sav")],
)

overview(file = "vampire-survivors/overview.star")
