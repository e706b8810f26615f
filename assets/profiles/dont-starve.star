"""Don't Starve: a world, and the index of slots. The game upgrades its own saves on loading, so there are no steps."""

MARK = "KLEI     1"

# After the mark, D means Base64 of four 32-bit numbers and a zlib stream. The last two numbers are the lengths of the
# text and of the stream. A space means that the text follows as it is.
def decode(data):
    if data.startswith(MARK + " "):
        return data[len(MARK) + 1:], ""
    if not data.startswith(MARK + "D"):
        return None
    body = unwrap(data[len(MARK) + 1:], "base64")
    return unwrap(body[16:], "zlib"), body[:8]

def encode(text, file):
    if not file.kept:
        return MARK + " " + text
    packed = wrap(text, "zlib")
    return MARK + "D" + wrap(file.kept + raw.pack(len(text), 4) + raw.pack(len(packed), 4) + packed, "base64")

def is_save(file):
    is_world = file.has("meta.build_version") and file.has("playerinfo.prefab") and file.has("map.tiles")
    is_index = file.has("slots.0.modes") and file.has("slots.0.resurrectors")
    return is_world or is_index

profile(
    name = "dont-starve",
    title = "Don't Starve",
    format = [layer("script", decode = decode, encode = encode)],
    recognise = is_save,
    envelope = [field("Game build", "meta.build_version")],
    numbers = "javascript",
    private = ["slots.#.save_id"],  # it starts with the player's Steam account id
    folders = {
        "windows": ["%Documents%/Klei/DoNotStarve/save", "%ProgramFiles(x86)%/Steam/userdata/*/219740/remote"],
        "linux": ["~/.klei/DoNotStarve/save", "~/.local/share/Steam/userdata/*/219740/remote"],
        "darwin": ["~/Documents/Klei/DoNotStarve/save", "~/Library/Application Support/Steam/userdata/*/219740/remote"],
    },
    fixtures = [fixture(save, expected = save) for save in ["dont-starve/survival_1", "dont-starve/saveindex"]],
)

overview(file = "dont-starve/overview.star")
