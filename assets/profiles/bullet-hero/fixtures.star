"""Invented files, cut down to what the steps read."""

NOTES = {
    "settings": [
        "lost v.controls.priority",
        "lost v.controls.device_gyro.sens",
        "reconstructed v.graphics.colliders_mode",
        "reconstructed v.iface.levels_layout",
        "reconstructed v.game_editor.iface.levels_layout",
        "reconstructed v.game_editor.publishing",
        "reconstructed v.tutorial_completed",
    ],
    "settings-bare": [
        "reconstructed v.controls.keyboard_mouse.cursor_return",
        "reconstructed v.graphics.colliders_mode",
        "reconstructed v.iface.levels_layout",
        "reconstructed v.game_editor.iface.levels_layout",
        "reconstructed v.game_editor.publishing",
        "reconstructed v.tutorial_completed",
    ],
    "metadata-1": ["lost v.resources_meta.#"],
    "metadata-2": [],
    "game-statistics": [],
    "level-statistics": [],
    "profile": [],
    "scaffold": [
        "lost v.test_game.v.test_game_events.v.stray",
        "reconstructed v.test_settings.v.fdur",
        "reconstructed v.test_settings.v.idctr",
        "reconstructed v.test_settings.v.aidctr",
        "reconstructed v.test_settings.v.seed",
        "reconstructed v.test_settings.v.orientation",
        "reconstructed v.test_game.v.camera_events",
        "reconstructed v.test_game.v.postprocessing_events",
        "reconstructed v.test_game.v.player_events",
        "lost v.test_resources.v.test_resources",
        "reconstructed v.audio",
        "reconstructed v.hints",
    ],
}

FIXTURES = [
    fixture("bullet-hero/%s.json" % name, expected = "bullet-hero/%s.expected.json" % name, notes = notes)
    for name, notes in NOTES.items()
]
