version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable: [depguard, errorlint, gocyclo, lll, misspell, unconvert, unparam]
  settings:
    gocyclo:
      min-complexity: 20
    lll:
      line-length: 120
      tab-width: 4
    staticcheck:
      # Left out: rewrites that are a matter of taste, and the rules on comment
      # and error wording, since our errors are whole sentences for users.
      checks: [all, -QF*, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]
    depguard:
      # Imports point down this list only: main, cmd, ui, editor, migrate, model, assets.
      # The tests of the built-in profiles have to run them, so they are exempt.
      rules:
        window:
          files: ["!${base-path}/ui/**", "!${base-path}/*.go"]
          deny:
            - { pkg: fyne.io, desc: only ui/ and main.go use the toolkit }
            - { pkg: github.com/sqweek/dialog, desc: it starts GTK when imported }
            - { pkg: github.com/savewright/savewright/ui, desc: only main.go starts the window }
        below-cmd:
          files: ["!${base-path}/cmd/**", "!${base-path}/*.go"]
          deny:
            - { pkg: github.com/savewright/savewright/cmd, desc: imports point down only }
        below-editor:
          files: ["${base-path}/migrate/**", "${base-path}/model/**", "${base-path}/assets/**", "!${base-path}/assets/*_test.go"]
          deny:
            - { pkg: github.com/savewright/savewright/editor, desc: imports point down only }
        below-migrate:
          files: ["${base-path}/model/**", "${base-path}/assets/**", "!${base-path}/assets/*_test.go"]
          deny:
            - { pkg: github.com/savewright/savewright/migrate, desc: imports point down only }
        below-model:
          files: ["${base-path}/assets/**", "!${base-path}/assets/*_test.go"]
          deny:
            - { pkg: github.com/savewright/savewright/model, desc: imports point down only }
        open-save:
          files:
            - "${base-path}/editor/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/savewright/savewright/editor/authoring, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/backup, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/batch, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/bulk, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/overview, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/table, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/report, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/rounds, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/swap, desc: it uses the open save }
            - { pkg: github.com/savewright/savewright/editor/ticket, desc: it uses the open save }
        below-open-save:
          files:
            - "${base-path}/editor/{app,cloud,csvtext,discover,display,failure,glance,input,library,series,settings,store,trace}/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/savewright/savewright/editor$, desc: imports point down only }
        layers:
          files:
            - "${base-path}/model/wrap/**"
            - "!$test"
          deny:
            - { pkg: github.com/savewright/savewright/model/doc, desc: a layer knows only bytes }
            - { pkg: github.com/savewright/savewright/model/format, desc: a layer knows only bytes }
        codecs:
          files:
            - "${base-path}/model/format/*/**"
            - "!${base-path}/model/format/**test/**"
            - "!$test"
          deny:
            - { pkg: github.com/savewright/savewright/model/format$, desc: the registry imports the codecs }
        panes:
          files:
            - "${base-path}/ui/*/**"
            - "!${base-path}/ui/uitest/**"
            - "!$test"
          deny:
            - { pkg: github.com/savewright/savewright/ui$, desc: imports point down only }
            - { pkg: github.com/savewright/savewright/ui/savetab, desc: a pane is given a pane.Host }
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct tag cannot be broken.
      - { linters: [lll], source: 'help:"' }

formatters:
  enable: [gofumpt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
