"""A run of the first Slay the Spire. The game migrates its own saves, so there are no steps."""

def is_run(file):
    return file.has("floor_num") and file.has("current_health") and file.has("relics") and file.has("cards")

profile(
    name = "slay-the-spire",
    title = "Slay the Spire",
    recognise = is_run,
    format = ["base64", layer("xor", key = "key", mode = "bytes")],
    private = ["name"],
    folders = {
        "windows": ["%ProgramFiles(x86)%/Steam/steamapps/common/SlayTheSpire/saves"],
        "linux": ["~/.local/share/Steam/steamapps/common/SlayTheSpire/saves"],
        "darwin": [
            "~/Library/Application Support/Steam/steamapps/common/SlayTheSpire/SlayTheSpire.app/Contents/Resources/saves",
        ],
    },
    skip = ["*.backUp"],
    fixtures = [fixture("slay-the-spire/IRONCLAD.autosave", expected = "slay-the-spire/IRONCLAD.autosave")],
)

overview(file = "slay-the-spire/overview.star")
