"""Don't Starve: a world, and the index of slots. The game upgrades its own saves on loading, so there are no steps."""

# Four 32-bit numbers come before the zlib stream. The last two are the lengths of the text and of the stream.
def decode(data):
    return data[16:], data[:8]

def encode(packed, file):
    return file.kept + raw.pack(len(unwrap(packed, "zlib")), 4) + raw.pack(len(packed), 4) + packed

# Only the header is scripted, so that the built-in layers around it can diagnose and salvage a damaged save.
PACKED = [
    layer("prefix", text = "KLEI     1D"),
    layer("base64"),
    layer("script", decode = decode, encode = encode, label = "Klei header"),
    layer("zlib"),
]
PLAIN = [layer("prefix", text = "KLEI     1 ")]

# A salvaged world may have nothing else. Its tiles are Base64 of bytes that start with VRSN.
def has_map(file):
    return file.kind("map.tiles") == "string" and file.get("map.tiles").startswith("VlJTTg")

def is_save(file):
    is_world = file.has("meta.build_version") and file.has("playerinfo.prefab") and file.has("map.tiles")
    is_index = file.has("slots.0.modes") and file.has("slots.0.resurrectors")
    return is_world or is_index or has_map(file)

profile(
    name = "dont-starve",
    title = "Don't Starve",
    format = [PACKED, PLAIN],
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
