package look

// What the product's own words mean. The sidebar says it on hover, and Help lists it.
const (
	AboutEnvelope = "The envelope is what a save says about itself: its format, the game's version, its checksum " +
		"and when it was written."
	AboutDomain = "A domain is a part of the save with a version number of its own, such as the inventory. " +
		"Each is migrated by itself."
	AboutGeneration = "A generation is a domain's version number. An arrow leads from the one in the file to the " +
		"one that the target needs."
	AboutPath = "The migration path is the steps that bring each domain up to the target, in the order they run. " +
		"Click one to see what it changes."
	AboutTarget = "The target is the build of the game that the save is brought up to. Older builds refuse a save " +
		"that is ahead of them."
)
