"""The cards of a RimWorld save."""

GAME = "savegame.game."

overview(cards = [
    card("Game", [
        field("Scenario", GAME + "scenario.name"),
        field("Storyteller", GAME + "storyteller.def", note = "The name of one that the game or a mod defines, such as Randy."),
        field("Difficulty", GAME + "storyteller.difficulty"),
        field("Ticks played", GAME + "tickManager.ticksGame", read_only = True, note = "A day is 60,000."),
    ]),
    card("World", [
        field("Name", GAME + "world.info.name"),
        field("Seed", GAME + "world.info.seedString", read_only = True),
    ]),
    card("Factions", [rows(GAME + "world.factionManager.allFactions.li.#", id = "def", columns = [field("Name", "name")])]),
    card("Research", note = "Points spent on each project.", parts = [rows(
        GAME + "researchManager.progress.values.li.#",
        names = names(GAME + "researchManager.progress.keys.li.#"),
        columns = [field("Points", "", min = 0)],
    )]),
    card("Mods", [rows("savegame.meta.modIds.li.#", names = names("savegame.meta.modNames.li.#"), columns = [field("Id", "", read_only = True)])]),
])
