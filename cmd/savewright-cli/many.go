package main

// runMany migrates several saves, or with no flags checks them.
func runMany(_ *session, _ []string, _ *writeFlags) error { return usage("give one save") }

func diffFolders(_ *session, _ *diffCommand) error { return usage("give two saves") }
