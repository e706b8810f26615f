"""The cards of Bullet Hero's files. Each kind of file shows the cards that it has values for."""

def counts(start, **labels):
    return [field(label, start + key, min = 0, whole = True) for key, label in labels.items()]

overview([
    card("Level", [
        field("Name", "v.name.1.v"),
        field("Author's version", "v.vrs"),
        field("Length in seconds", "v.duration", min = 0, note = "0 means unknown."),
    ]),
    card("Results", counts("v.", attempts = "Attempts", clears = "Clears", deaths = "Deaths", hits = "Hits", dashes = "Dashes") + [
        field("Best progress", "v.best_progress", min = 0),
    ]),
    card("Records", [rows("v.records.#", columns = [field("Lives", "k.lives"), field("Progress", "v.progress"), field("Hits", "v.hits")])]),
    card("Totals", counts("v.totals.", attempts = "Attempts", clears = "Clears", deaths = "Deaths", hits = "Hits")),
    card("Streaks", counts("v.streaks.", current_clear_streak = "Clears in a row", longest_clear_streak = "Most clears in a row")),
    card("General", [field("Language", "v.general.lang"), field("Tutorial completed", "v.tutorial_completed")]),
    card("Volume", [
        field(label, "v.audio." + key, min = 0)
        for key, label in [("vlm", "Overall"), ("game", "Game"), ("ui", "Interface")]
    ]),
    card("Sensitivity", [
        field(label, "v.controls." + key + ".sens", min = 0)
        for key, label in [("keyboard_mouse", "Keyboard and mouse"), ("touchscreen", "Touchscreen"), ("gamepad", "Gamepad")]
    ]),
])
