"""Balatro: a run (save.jkr), a player's profile (profile.jkr) and unlocks (meta.jkr). There are no steps."""

def is_save(file):
    is_run = file.has("cardAreas.jokers") and file.has("GAME.round_resets")
    is_profile = file.has("career_stats.c_hands_played") and file.has("joker_usage")
    is_unlocks = file.has("unlocked.j_joker") and file.has("discovered")
    return is_run or is_profile or is_unlocks

profile(
    name = "balatro",
    title = "Balatro",
    recognise = is_save,
    envelope = [field("Game version", "VERSION")],
    numbers = "javascript",
    private = ["name"],
    folders = {
        "windows": ["%APPDATA%/Balatro"],
        "linux": ["~/.local/share/Steam/steamapps/compatdata/2379780/pfx/drive_c/users/steamuser/AppData/Roaming/Balatro"],
        "darwin": ["~/Library/Application Support/Balatro"],
    },
    fixtures = [fixture(save, expected = save) for save in ["balatro/save.jkr", "balatro/profile.jkr"]],
)

overview(file = "balatro/overview.star")
