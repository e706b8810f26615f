"""A character of Cataclysm: Dark Days Ahead. The game migrates its own saves, so there are no steps."""

profile(
    name = "cataclysm-dda",
    title = "Cataclysm: DDA",
    recognise = lambda file: file.has("levx") and file.has("om_x") and file.has("turn") and file.has("player.str_max"),
    private = ["player.name", "player.play_name", "player_messages", "player.memorial_log"],
    folders = {
        "linux": ["~/.local/share/cataclysm-dda/save/*", "~/.cataclysm-dda/save/*"],
        "darwin": ["~/Library/Application Support/Cataclysm/save/*"],
    },
    fixtures = [fixture("cataclysm-dda/survivor.sav", expected = "cataclysm-dda/survivor.sav")],
)

overview(file = "cataclysm-dda/overview.star")
