"""A worked example for games that use the Beasty Save System.

The format opens the envelope, checks and recomputes the checksum, and decrypts. A profile adds only the game's steps.
"""

def split_volume(player):
    player.move("name", "displayName")
    player.move("volume", "musicVolume")
    player.copy("musicVolume", "sfxVolume")
    for volume in ["musicVolume", "sfxVolume"]:
        player.assume(volume, 1, why = "No volume was saved, so it starts at full.")

def has_example_type(file):
    return file.has("beasty") and file.get("type") == "MyGame.PlayerData"

def is_example(file):
    # Any game may have copied that type's name, so a save that the step would change must hold the example's keys only.
    has_other_keys = any([key not in ["name", "volume"] for key in file.keys("data")])
    return has_example_type(file) and not (file.get("dataVersion") == 1 and has_other_keys)

FULL_VOLUME = ["reconstructed data.musicVolume", "reconstructed data.sfxVolume"]

profile(
    name = "beasty-player",
    title = "Beasty example (MyGame.PlayerData)",
    recognise = is_example,
    resembles = has_example_type,
    private = ["data.name", "data.displayName"],
    float32 = ["data.volume", "data.musicVolume", "data.sfxVolume"],
    fixtures = [
        fixture("beasty-player/player-v1.save", expected = "beasty-player/player-v2.save"),
        fixture("beasty-player/player-v2.save", expected = "beasty-player/player-v2.save"),
        fixture("beasty-player/player-v1-no-volume.save", expected = "beasty-player/player-v1-no-volume.expected.save", notes = FULL_VOLUME),
        fixture("beasty-player/player-v1-null-volume.save", expected = "beasty-player/player-v1-null-volume.expected.save", notes = FULL_VOLUME),
    ],
)

domain(
    "PlayerData",
    generation = "dataVersion",
    payload = "data",
    current = 2,
    steps = [step(1, 2, split_volume, "Split the volume")],
)
