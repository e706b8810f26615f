"""The cards of a Starbound player."""

RESOURCES = "content.statusController.resourceValues."

overview(cards = [
    card("Player", [
        field("Name", "content.identity.name"),
        field("Species", "content.identity.species", read_only = True),
        field("Mode", "content.modeType"),
        field("Deaths", "content.log.deathCount", min = 0),
    ]),
    card("Status", [field(name.title(), RESOURCES + name, min = 0) for name in ["health", "energy", "food"]]),
    card("Currencies", [rows("content.inventory.currencies.*", columns = [field("Amount", "", min = 0)])]),
])
