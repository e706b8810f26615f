package main

type profileCommand struct {
	List   profileListCommand   `cmd:"" help:"List the profiles, with their source, domains and steps."`
	New    profileNewCommand    `cmd:"" help:"Make a profile from a save of a new game."`
	Draft  profileDraftCommand  `cmd:"" help:"Draft a step from a save before a game update and one after."`
	Test   profileTestCommand   `cmd:"" help:"Run a profile's fixtures and check its chains."`
	Shape  profileShapeCommand  `cmd:"" help:"Freeze a generation's shape from sample saves."`
	Import profileImportCommand `cmd:"" help:"Copy a shared profile and its data to your profile folder."`
}

func (profileCommand) Help() string {
	return `Examples:

    savewright-cli profile new slot1.save --game "My Game"
    savewright-cli profile draft before-update.save after-update.save
    savewright-cli profile test my-game`
}
