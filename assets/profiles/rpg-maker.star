"""Any game made with RPG Maker MV or MZ. The engine gives its saves no generations, so there are no steps."""

def is_slot(file):
    return file.get("party.\\@") == "Game_Party" and file.get("system.\\@") == "Game_System"

profile(
    name = "rpg-maker",
    title = "RPG Maker MV/MZ",
    recognise = is_slot,
    envelope = [field("Times saved", "system._saveCount")],
    fixtures = [fixture(save, expected = save) for save in ["rpg-maker/mv.json", "rpg-maker/mz.json"]],
)

overview(file = "rpg-maker/overview.star")
