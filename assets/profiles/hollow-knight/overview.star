overview([
    card("Knight", [
        field("Geo", "playerData.geo", min = 0, whole = True),
        field("Health", "playerData.health", min = 0, whole = True),
        field("Masks", "playerData.maxHealthBase", min = 0, whole = True),
        field("Charm notches", "playerData.charmSlots", min = 0, whole = True),
        field("Bench", "playerData.respawnScene", read_only = True),
    ]),
    card("Items", [
        field("Pale ore", "playerData.ore", min = 0, whole = True),
        field("Simple keys", "playerData.simpleKeys", min = 0, whole = True),
        field("Rancid eggs", "playerData.rancidEggs", min = 0, whole = True),
        field("Essence", "playerData.dreamOrbs", min = 0, whole = True),
    ]),
    card("Abilities", [
        field("Dash", "playerData.hasDash"),
        field("Wall jump", "playerData.hasWalljump"),
        field("Double jump", "playerData.hasDoubleJump"),
        field("Super dash", "playerData.hasSuperDash"),
    ]),
])
