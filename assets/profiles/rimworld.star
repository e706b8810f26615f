"""RimWorld. The game upgrades its own saves on loading, so there are no steps."""

def is_save(file):
    # The Multiplayer mod's zip is one save, whose members have names such as 000_save.
    return not file.file_name.endswith("_save") and file.has("savegame.meta.gameVersion") and file.has("savegame.game.tickManager")

GAME = "savegame.game."
PAWNS = ["maps.li.#.things.thing.#", "world.worldPawns.*.li.#"]
SAVES = "Ludeon Studios/RimWorld by Ludeon Studios/Saves"

profile(
    name = "rimworld",
    title = "RimWorld",
    recognise = is_save,
    envelope = [field("Game version", "savegame.meta.gameVersion")],
    # Players name their faction, settlements and colonists. Nothing in a save tells their names from the game's own.
    private = [GAME + path for path in [
        "info.permadeathModeUniqueName",
        "world.factionManager.allFactions.li.#.name",
        "world.worldObjects.worldObjects.li.#.nameInt",
    ] + [pawn + ".name." + part for pawn in PAWNS for part in ["first", "nick", "last", "name"]]],
    folders = {
        "windows": ["%LocalLow%/" + SAVES],
        "linux": ["~/.config/unity3d/" + SAVES],
        "darwin": ["~/Library/Application Support/RimWorld/Saves"],
    },
    skip = ["*.old"],
    fixtures = [fixture("rimworld/colony.xml", expected = "rimworld/colony.xml")],
)

overview(file = "rimworld/overview.star")
