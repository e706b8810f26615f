"""Palworld before 0.6, which packs its saves with zlib. The game migrates its own saves, so there are no steps."""

# The header is the content's length, the length after packing once, and a mark that says how often it is packed.
HEADER_SIZE = 12
PACKINGS = {"PlZ1": ["zlib"], "PlZ2": ["zlib", "zlib"]}

def decode(data):
    mark = data[8:HEADER_SIZE]
    if mark not in PACKINGS:
        return None
    return unwrap(data[HEADER_SIZE:], *PACKINGS[mark]), mark

def encode(content, file):
    packed = wrap(content, "zlib")
    header = raw.pack(len(content), 4) + raw.pack(len(packed), 4) + file.kept
    return header + (wrap(packed, "zlib") if file.kept == "PlZ2" else packed)

def is_save(file):
    return file.has("Timestamp") and any([file.has(path) for path in [
        "worldSaveData.CharacterSaveParameterMap",
        "SaveData.PlayerUId",
        "SaveData.HostPlayerName",
    ]])

profile(
    name = "palworld",
    title = "Palworld",
    recognise = is_save,
    format = [layer("script", decode = decode, encode = encode, label = "PlZ")],
    envelope = [field("Save version", "Version")],
    private = [
        "SaveData.HostPlayerName",
        "SaveData.WorldName",
        "SaveData.PlayerUId",
        "worldSaveData.CharacterSaveParameterMap.#.key.PlayerUId",
        # Names and player ids are also inside these bytes.
        "worldSaveData.CharacterSaveParameterMap.#.value.RawData",
        "worldSaveData.GroupSaveDataMap.#.value.RawData",
    ],
    fixtures = [fixture(save, expected = save) for save in ["palworld/once.sav", "palworld/twice.sav"]],
)
