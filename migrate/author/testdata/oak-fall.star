# A save of this game has most of these.
TELLTALES = ["realm", "items", "log", "coins", "wallet", "difficulty"]

def recognise(file):
    found = [path for path in TELLTALES if file.has(path)]
    return file.has("version") and any([path in found for path in ["realm", "log"]]) and len(found) >= 3

profile(
    name = "oak-fall",
    title = "Oak Fall",
    recognise = recognise,
    resembles = lambda file: len([path for path in TELLTALES if file.has(path)]) >= 3,
    fixtures = [
        fixture(
            "oak-fall/save-1-to-2/save.json",
            expected = "oak-fall/save-1-to-2/expected/save.json",
            to = "Save=2",
            notes = ["reconstructed difficulty", "lost log"],
            drafted = "90863f6a",
        ),
    ],
)

def migrate_save_1_to_2(save):
    save.move("coins", "wallet.gold")
    save.move("items.#.qty", "items.#.count")
    save.default("items.#.worn", False)
    save.assume("difficulty", "normal", why = "TODO: this is the newer save's value; say why it suits every old save.")
    save.drop("log", why = "TODO: the newer save no longer has this; say why it can go.")

domain(
    "Save",
    generation = "version",
    current = 2,
    steps = [
        step(1, 2, migrate_save_1_to_2, "TODO: say what this step does", verified = False),
    ],
)
