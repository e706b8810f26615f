// Savewright-cli inspects, migrates, edits, compares and repairs game saves without a window.
package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/savewright/savewright/cmd/savewright-cli/interrupt"
	"github.com/savewright/savewright/editor"
)

type commandLine struct {
	Profile string `placeholder:"NAME|FILE|none" help:"The game's profile. By default it is recognised from the save."`
	JSON    bool   `help:"Print one JSON document, for scripts."`
}

type command struct {
	name, help string
	grammar    interface{ Help() string }
}

// commandsFor returns the command that args start with, or else all of them with the description.
// Building every command's grammar would take a tenth of a small save's migration.
func commandsFor(args []string) (options []kong.Option) {
	all := []command{
		{"inspect", "Show a save's format, envelope, domains and migration path.", &inspectCommand{}},
		{"migrate", "Migrate saves, in place with a backup or to --out.", &migrateCommand{}},
		{"get", "Print decoded JSON as the file spells it.", &getCommand{}},
		{"set", "Change one value, or every match of a path.", &setCommand{}},
		{"diff", "Compare two saves, or two folders of snapshots.", &diffCommand{}},
		{"patch", "Apply an RFC 6902 JSON Patch to a save.", &patchCommand{}},
		{"check", "Validate saves and run the profile's checks.", &checkCommand{}},
		{"repair", "Diagnose a damaged save and salvage it.", &repairCommand{}},
		{"backups", "List a save's backups.", &backupsCommand{}},
		{"restore", "Put a backup back, by default the newest healthy one.", &restoreCommand{}},
		{"report", "Write a report for a ticket, and a redacted copy of the save.", &reportCommand{}},
		{"profile", "Work on profiles.", &profileCommand{}},
	}
	if i := slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.name == args[0] }); i >= 0 {
		all = all[i : i+1]
	} else {
		options = append(options, kong.Description(description))
	}
	for _, c := range all {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.grammar))
	}
	return options
}

const description = `Savewright explains every change to a game save, and never loses one.

Examples:

    savewright-cli inspect slot1.save
    savewright-cli migrate slot1.save --dry-run
    savewright-cli set slot1.save wallet.gold 500
    savewright-cli restore slot1.save
    savewright-cli --version

A password comes from SAVEWRIGHT_PASSWORD or a prompt. Backups and your own profiles are in SAVEWRIGHT_HOME, if set.

Exit codes: 0 done, 1 differences or findings, 2 usage, 3 too new, 4 damaged, locked or unknown format, 5 missing or failed step or a faulty profile, 6 write refused or failed.`

func main() {
	editor.PaceCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (exit int) {
	workspace, homeErr := editor.NewWorkspace()
	if homeErr == nil {
		defer catchCrashes(workspace)(&exit)
	}
	if len(args) == 1 && args[0] == "--version" { // no flag of kong's, which every command would inherit
		fmt.Println("savewright-cli", editor.VersionLine())
		return exitDone
	}
	var line commandLine
	parser := kong.Must(&line, append(commandsFor(args), kong.Name("savewright-cli"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))...)
	parsed, err := parser.Parse(withNegativeNumbers(args))
	if err != nil {
		fmt.Fprintf(os.Stderr, "savewright-cli: %s\nRun savewright-cli --help for the commands and examples.\n", printable(err.Error()))
		return exitUsage
	}
	s := &session{ctx: interrupt.Context(), output: newOutput(line.JSON), options: editor.Options{Profile: line.Profile, Password: os.Getenv("SAVEWRIGHT_PASSWORD")}}
	if s.workspace, err = workspace, homeErr; err == nil {
		err = parsed.Run(s)
	}
	return s.finish(err)
}
