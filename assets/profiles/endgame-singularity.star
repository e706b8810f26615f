"""Endgame: Singularity. The game migrates its own saves, so there are no steps."""

profile(
    name = "endgame-singularity",
    title = "Endgame: Singularity",
    recognise = lambda file: file.has("player.had_grace") and file.has("player.partial_cash"),
    private = ["player.locations.#.bases.#.name"],
    folders = {"linux": ["~/.local/share/singularity/saves", "~/.config/singularity/saves", "~/.endgame/saves"]},
    fixtures = [fixture("endgame-singularity/game.s2", expected = "endgame-singularity/game.s2")],
)

overview(file = "endgame-singularity/overview.star")
