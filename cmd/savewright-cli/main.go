// Savewright-cli inspects, migrates, edits, compares and repairs game saves without a window.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/editor/ticket"
	"github.com/savewright/savewright/model/disk"
)

type commandLine struct {
	Profile  string `placeholder:"NAME|FILE|none" help:"The game's profile. By default it is recognised from the save."`
	JSON     bool   `help:"Print one JSON document, for scripts."`
	Encoding string `placeholder:"NAME" help:"The code page of a save that is not UTF-8, such as windows-1251."`
	Ticket   string `placeholder:"NUMBER" help:"A ticket number, to keep on a write's backups and to find them by."`

	Inspect  inspectCommand `cmd:"" help:"Show a save's format, envelope, domains and migration path."`
	Migrate  migrateCommand `cmd:"" help:"Migrate saves, in place with a backup or to --out."`
	Get      getCommand     `cmd:"" help:"Print decoded JSON as the file spells it."`
	Set      setCommand     `cmd:"" help:"Change one value, or every match of a path."`
	Diff     diffCommand    `cmd:"" help:"Compare two saves, or two folders of snapshots."`
	Patch    patchCommand   `cmd:"" help:"Apply an RFC 6902 JSON Patch to a save."`
	Check    checkCommand   `cmd:"" help:"Validate saves and run the profile's checks."`
	Repair   repairCommand  `cmd:"" help:"Diagnose a damaged save and salvage it."`
	Backups  backupsCommand `cmd:"" help:"List a save's backups."`
	Restore  restoreCommand `cmd:"" help:"Put a backup back, by default the newest healthy one."`
	Report   reportCommand  `cmd:"" help:"Write a report for a ticket, and a redacted copy of the save."`
	Watch    watchCommand   `cmd:"" help:"Show each write that a game makes, and find where a number lives."`
	Try      tryCommand     `cmd:"" help:"Put another save in place of yours, to try it in the game."`
	PutBack  putBackCommand `cmd:"" help:"Put your own save back after a try."`
	Profiles profileCommand `cmd:"" name:"profile" help:"Work on profiles."`
}

const description = `Savewright explains every change to a game save, and never loses one.

Examples:

    savewright-cli inspect slot1.save
    savewright-cli migrate slot1.save --dry-run
    savewright-cli set slot1.save wallet.gold 500
    savewright-cli restore slot1.save
    savewright-cli --version

A password comes from SAVEWRIGHT_PASSWORD or a prompt. Backups and your own profiles are in SAVEWRIGHT_HOME, if set.

Exit codes: 0 done, 1 differences or findings, 2 usage, 3 too new, 4 damaged, locked or unknown format,
5 missing or failed step or a faulty profile, 6 write refused or failed.`

func main() {
	app.PaceCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (exit int) {
	workspace, homeErr := editor.NewWorkspace()
	if homeErr == nil {
		defer catchCrashes(workspace)(&exit)
	}
	if len(args) == 1 && args[0] == "--version" { // no flag of kong's, which every command would inherit
		fmt.Println("savewright-cli", app.VersionLine())
		return exitDone
	}
	var line commandLine
	parser := kong.Must(&line,
		kong.Name("savewright-cli"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		verbatimStrings,
	)
	parsed, err := parser.Parse(markNegativeNumbers(args))
	if err != nil {
		fmt.Fprintln(os.Stderr, "savewright-cli:", printable(strings.ReplaceAll(err.Error(), valueMark, "")))
		fmt.Fprintln(os.Stderr, "Run savewright-cli --help for the commands and examples.")
		return exitUsage
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the program at once
	s := &session{
		ctx:       ctx,
		output:    newOutput(line.JSON),
		workspace: workspace,
		options: store.Options{
			Profile:  line.Profile,
			Password: os.Getenv("SAVEWRIGHT_PASSWORD"),
			Encoding: line.Encoding,
		},
	}
	if homeErr != nil {
		return s.finish(homeErr)
	}
	number, err := ticket.Parse(line.Ticket)
	if err != nil {
		return s.finish(err)
	}
	s.ctx = disk.ForTicket(ctx, number)
	exit = s.finish(parsed.Run(s))
	if !slices.Contains([]string{"try", "put-back"}, parsed.Selected().Name) {
		s.remindOfTries()
	}
	return exit
}
