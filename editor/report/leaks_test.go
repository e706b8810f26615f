package report

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
)

// everything is all that leaves the machine: each form of the report, and the copy as bytes and as text.
func everything(b editortest.Desk, r *Report) string {
	b.Helper()
	copied := redactedCopy(b, r).View()
	return everyForm(r) + b.Content(copied.Path) + copied.Document.Text()
}

func wantNoCopy(b editortest.Desk, r *Report, reason string, secrets ...string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "copy")
	err := r.WriteCopy(b.Context(), path)
	if failure.Classify(err) != failure.ToWrite || !strings.Contains(err.Error(), reason) {
		b.Fatalf("got %v", err)
	}
	wantNone(b, err.Error(), secrets...)
	if _, err := os.Stat(path); err == nil {
		b.Error("the copy was written")
	}
}

func openDatabase(b editortest.Desk, statements string) *editor.Save {
	b.Helper()
	path := filepath.Join(b.TempDir(), "save.db")
	database, err := sql.Open("sqlite", path)
	b.Must(err)
	_, err = database.Exec(statements)
	b.Must(errors.Join(err, database.Close()))
	return b.MustOpen(path)
}

func gzipWithHeader(b editortest.Desk, text string, header gzip.Header) []byte {
	b.Helper()
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	z.Header = header
	_, err := z.Write([]byte(text))
	b.Must(errors.Join(err, z.Close()))
	return out.Bytes()
}

func movingProfile(private, step string) string {
	return fmt.Sprintf(`
RENAMES = {"nick": "account.nick"}
def halve(s):
    s.convert("gold", lambda g: g // 2)
def second(s):
    %s
profile(name = "g", private = [%q], envelope = [field("Was", "nick"), field("Is", "account.nick")])
domain("S", generation = "v", current = 3, steps = [step(1, 2, halve), step(2, 3, second)])
`, strings.ReplaceAll(step, "\n", "\n    "), private)
}

func TestAPrivatePathIsMaskedAtEveryGeneration(t *testing.T) {
	const flat, nested = `"nick":"Wrenna"`, `"account":{"nick":"Wrenna"}`
	for _, c := range []struct{ step, oldPath, old, newPath, migrated string }{
		{`s.move("nick", "account.nick")`, "nick", flat, "account.nick", nested},
		{`s.move("nick", "account.nick")`, "nick", flat, "account", nested},
		{
			"if s.get('gold') > 1:\n  s.move('nick', 'who')\n  s.move('who', 'account.nick')",
			"nick",
			flat,
			"account",
			nested,
		},
		{
			"n = s.get('nick')\ns.set('account', {'nick': n.strip()})\ns.drop('nick', why = 'x')",
			"nick",
			flat,
			"account.nick",
			nested,
		},
		{"for old, new in RENAMES.items():\n  s.move(old, new)", "nick", flat, "account.nick", nested},
		{
			"for e in s.each('l.#'):\n  e.move('a', 'b')",
			"l.#.a",
			`"l":[{"a":"Wrenna"}]`,
			"l.#.b",
			`"l":[{"b":"Wrenna"}]`,
		},
		{"s.convert('p', lambda p: {'b': p['a']})", "p.a", `"p":{"a":"Wrenna"}`, "p.b", `"p":{"b":"Wrenna"}`},
	} {
		for _, save := range []struct{ name, private, text, target string }{
			{"a failed step", c.newPath, `{"v":1,"gold":null,` + c.old + `}`, ""},
			{"an early target", c.newPath, `{"v":1,"gold":10,` + c.old + `}`, "2"},
			{"a save past the step", c.oldPath, `{"v":3,"gold":5,` + c.migrated + `}`, ""},
		} {
			t.Run(save.name, func(t *testing.T) {
				b := editortest.NewDesk(t)
				options := store.Options{
					Profile: b.File("g.star", movingProfile(save.private, c.step)),
					Target:  save.target,
				}
				s, err := b.Open(t.Context(), b.File("s.json", save.text), options)
				b.Must(err)
				r := newReport(b, s)
				wantNone(b, everything(b, r), "Wrenna")
				b.WantValue(redactedCopy(b, r), "v", save.text[5:6])
			})
		}
	}
}

func TestNoCopyIsMadeIfAPrivatePathCannotBeFollowed(t *testing.T) {
	for step, save := range map[string]string{
		`s.move("name", "account." + "nick")`: `{"v":1,"gold":null,"name":"Wrenna"}`,
		`s.move("name", "account.nick")`:      `{"v":4,"nick":"Wrenna"}`,
	} {
		b := editortest.NewDesk(t)
		r := newReport(b, openWith(b, movingProfile("account.nick", step), save))
		wantNoCopy(b, r, "account.nick", "Wrenna")
		wantNone(b, everyForm(r), "Wrenna")
		if len(r.Masked) > 0 {
			t.Errorf("it claims to mask %q", r.Masked)
		}
	}
}

func TestTheCopyHoldsNoSpellingOfASecret(t *testing.T) {
	b := editortest.NewDesk(t)
	encode := base64.StdEncoding.EncodeToString
	token := encode([]byte("to Zoë Müller"))
	packed := encode(gzipWithHeader(b, `{"by":"Zoë Müller"}`, gzip.Header{}))
	blob := hex.EncodeToString([]byte("\x00\x01Zoë Müller\x00"))
	r := newReport(b, b.MustOpen(b.File("s.json", `{
		"account": {/* pw hunter2secret */ "id": 48291375, "name": "Zo\u00eb M\u00fcller", "nick": "Wren",
			"friends": {"Margarethe": {"lvl": 1}}, "scores": {"Alice": 3}},
		"owner": 48291375.0, "big": 4.8291375e7, "next": 48291376,
		"log":
"login {\"a\":\"Zo\\u00eb M\\u00fcller\"} /?u=Zo%C3%AB+M%C3%BCller Zo&euml; M&#252;ller Zoe\u0308 Mu\u0308ller",
		"seen": {"ZOË MÜLLER": 1, "wren": 2, "Margarethe_house": 3},
		"token": "`+token+`", "packed": "`+packed+`", "blob": "`+blob+`"}`)), "account")
	wantNone(b, everything(b, r), "hunter2", "8291375", "ller", "Margarethe", "Alice", "wren", token, packed, blob)
	copied := redactedCopy(b, r)
	b.WantValue(copied, "owner", "7340001.0")
	b.WantValue(copied, "next", "48291376")
	b.WantValue(copied, "token", `"`+encode([]byte("to redacted-1"))+`"`)
}

func TestTheCopyHoldsNoSecretBesideItsDocument(t *testing.T) {
	const name = "Margarethe Voss"
	b := editortest.NewDesk(t)
	zipped := gzipWithHeader(b, `{"User":"`+name+`"}`, gzip.Header{Name: name + ".json", Comment: name})
	for _, c := range []struct{ content, path string }{
		{string(zipped), "User"},
		{base64.StdEncoding.EncodeToString(zipped), "User"},
		{"{\"User\":\"" + name + "\"} // " + name + "\n{\"a\":1}\n", "0.User"},
		{
			"<unity_prefs>\n<pref name=\"User\" type=\"string\">TWFyZ2FyZXRoZSBWb3Nz</pref>\n<!-- " + name +
				" -->\n</unity_prefs>\n",
			"User",
		},
		{
			"REGEDIT4\r\n\r\n; " + name + "\r\n[HKEY_CURRENT_USER\\Software\\G]\r\n\"User_h1\"=\"" + name +
				"\"\r\n\r\n",
			"User",
		},
	} {
		wantNone(
			b, everything(b, newReport(b, b.MustOpen(b.File("save", c.content)), c.path)), "Margarethe", "TWFyZ2Fy",
		)
	}
	unedited := gzipWithHeader(b, `{"a":1}`, gzip.Header{Name: "wren@example.com.json"})
	wantNone(b, everything(b, newReport(b, b.MustOpen(b.File("save", string(unedited))))), "wren")
}

func TestOnlyAnEnvelopesOwnGenerationIsSpared(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen(b.Sample("oldest"))
	b.Set(s, "account.version", `"wren-secret-token"`)
	wantNone(b, everything(b, newReport(b, s)), "secret-token")
}

func TestADatabaseCopyForgetsItsHighestID(t *testing.T) {
	b := editortest.NewDesk(t)
	s := openDatabase(
		b, `CREATE TABLE p(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT); INSERT INTO p VALUES (48291375, 'x')`,
	)
	database, err := sql.Open("sqlite", redactedCopy(b, newReport(b, s, "tables.p.#.id")).View().Path)
	b.Must(err)
	var next int
	err = database.QueryRow(`INSERT INTO p(name) VALUES ('y') RETURNING id`).Scan(&next)
	b.Must(errors.Join(err, database.Close()))
	if next != 7340002 {
		t.Errorf("the next id is %d", next)
	}
}

// The window ends the job that made a report before the user asks for the copy.
func TestACopyCanBeWrittenAfterItsReportsJobHasEnded(t *testing.T) {
	b := editortest.NewDesk(t)
	ctx, cancel := context.WithCancel(t.Context())
	r, err := New(ctx, b.MustOpen(b.Sample("oldest")).View(), Options{})
	cancel()
	b.Must(err)
	wantNone(b, everything(b, r), "wren@")
}

func TestAPrivateBlobIsMasked(t *testing.T) {
	b := editortest.NewDesk(t)
	s := openDatabase(b, `CREATE TABLE p(key BLOB); INSERT INTO p VALUES (x'00010203')`)
	b.WantValue(redactedCopy(b, newReport(b, s, "tables.p.#.key")), "tables.p.0.key.blob", `"redacted-1"`)
}

func TestACopyThatStillHoldsASecretIsRefused(t *testing.T) {
	b := editortest.NewDesk(t)
	s := openDatabase(b, `CREATE TABLE p(name TEXT); INSERT INTO p VALUES ('Zelda Quux');
		CREATE VIEW mine AS SELECT * FROM p WHERE name = 'ZELDA QUUX'`)
	wantNoCopy(b, newReport(b, s, "tables.p.#.name"), "still in the database's schema", "Zelda")

	wantNoCopy(b, newReport(b, openDatabase(b, `CREATE TABLE p(mail TEXT DEFAULT 'zq@corp.com')`)), "schema", "zq@")

	prefs := `<unity_prefs><pref name="User" type="string" by="Margarethe ` +
		`Voss">TWFyZ2FyZXRoZSBWb3Nz</pref></unity_prefs>`
	s = b.MustOpen(b.File("prefs", string(gzipWithHeader(b, prefs, gzip.Header{}))))
	wantNoCopy(b, newReport(b, s, "User"), "still in", "Margarethe")
}

func TestPersonalValuesAreMaskedWithNoProfile(t *testing.T) {
	b := editortest.NewDesk(t)
	const kept = `"art":["icon@2x.png","maps/home/kitchen","res://home/door",0.76561198012345678,7306529148815620417]`
	s := b.MustOpen(b.File(
		"wren@corp.com.json",
		`{"log":"mail Wren@corp.com, or\nzo\u00eb@corp.co.uk", "by":{"bob@corp.com":1},
		"steam":[76561198012345678,"id=76561198000000002","STEAM_0:1:424242"],
		"unity.cloud_userid":"5f2c0de5f2c0de5f2c0de5",
		"paths":["C:\\Users\\Jos\u00e9 Ortiz\\AppData\\G","/home/marge/.config","file:///Users/marge"],`+kept+`}`,
	))
	b.Set(s, "log", `"now carol@corp.com"`)
	r := newReport(b, s)
	wantNone(
		b,
		everything(b, r),
		"corp.",
		"wren",
		"76561198012345678,\"",
		"76561198000000002",
		"424242",
		"5f2c0de",
		"Ortiz",
		"marge",
	)
	copied := redactedCopy(b, r)
	text := copied.View().Document.Text()
	if !strings.Contains(text, kept) || !strings.Contains(text, `\\AppData\\G"`) {
		t.Errorf("got %s", text)
	}
	b.WantValue(copied, "steam.0", "7340001")

	r, err := New(t.Context(), s.View(), Options{KeepPrivate: true})
	b.Must(err)
	b.WantValue(redactedCopy(b, r), "steam.0", "76561198012345678")
}

func TestAnAccountsIDInTheFilesNameIsMasked(t *testing.T) {
	names := []string{"00112233-44AA-4bbb-8ccc-ddddeeeeffff.dat", "0011223344aa4bbb8cccddddeeeeffff.player"}
	for _, name := range names {
		b := editortest.NewDesk(t)
		r := newReport(b, b.MustOpen(b.File(name, `{"hp":1}`)))
		wantNone(b, everything(b, r), "00112233", "ddddeeeeffff")
		if want := "redacted-id" + filepath.Ext(name); !strings.Contains(r.JSON(), want) {
			t.Errorf("the report does not call the file %s", want)
		}
	}
}

func TestOnlyTheWordsThatTheGameNeedsAreSpared(t *testing.T) {
	b := editortest.NewDesk(t)
	r := newReport(b, openWith(b, `
profile(name = "g", private = ["me"])
domain("S", generation = "v", current = 1, checks = [lambda s: s.get("mode") == "hard" or s.error("mode", "Unknown.")])
`, `{"v":1,"me":{"name":"Wrenna","likes":"hard"},"mode":"hard","leader":"Wrenna"}`))
	wantNone(b, everything(b, r), "Wrenna")
	b.WantValue(redactedCopy(b, r), "mode", `"hard"`)
}

func TestEverySlotIsMaskedWhetherOrNotItHasADomain(t *testing.T) {
	const profile = `profile(name = "g", slots = ["slots.#"], private = ["nick"])`
	const domains = `
domain("A", generation = "v", current = 1, keys = [["a"]])
domain("B", generation = "v", current = 1, keys = [["b"]])`
	const save = `{"slots":[{"v":1,"a":1,"nick":"Wrenna"},{"v":1,"nick":"Isolde"}]}`
	for _, source := range []string{profile, profile + domains} {
		b := editortest.NewDesk(t)
		wantNone(b, everything(b, newReport(b, openWith(b, source, save))), "Wrenna", "Isolde")
	}
}
