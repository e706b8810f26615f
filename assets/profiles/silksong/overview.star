overview([
    card("Hornet", [
        field("Rosaries", "playerData.geo", min = 0, whole = True),
        field("Shell shards", "playerData.ShellShards", min = 0, whole = True),
        field("Health", "playerData.health", min = 0, whole = True),
        field("Masks", "playerData.maxHealthBase", min = 0, whole = True),
        field("Silk", "playerData.silk", min = 0, whole = True),
        field("Most silk", "playerData.silkMax", min = 0, whole = True),
        field("Bench", "playerData.respawnScene", read_only = True),
    ]),
    card("Upgrades", [
        field("Needle", "playerData.nailUpgrades", min = 0, whole = True),
        field("Tool pouch", "playerData.ToolPouchUpgrades", min = 0, whole = True),
        field("Tool kit", "playerData.ToolKitUpgrades", min = 0, whole = True),
    ]),
    card("Abilities", [
        field("Dash", "playerData.hasDash"),
        field("Wall jump", "playerData.hasWalljump"),
        field("Double jump", "playerData.hasDoubleJump"),
        field("Super jump", "playerData.hasSuperJump"),
    ]),
])
