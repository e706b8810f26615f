package editor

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
)

// everything is all that leaves the machine: each form of the report, and the copy as bytes and as text.
func (b bench) everything(r *Report) string {
	b.Helper()
	copied := b.redactedCopy(r).View()
	return everyForm(r) + b.content(copied.Path) + copied.Document.Text()
}

func (b bench) wantNoCopy(r *Report, reason string, secrets ...string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "copy")
	err := r.WriteCopy(b.Context(), path)
	if Classify(err) != FailedToWrite || !strings.Contains(err.Error(), reason) {
		b.Fatalf("got %v", err)
	}
	b.wantNone(err.Error(), secrets...)
	if _, err := os.Stat(path); err == nil {
		b.Error("the copy was written")
	}
}

func (b bench) database(statements string) *Save {
	b.Helper()
	path := filepath.Join(b.TempDir(), "save.db")
	database, err := sql.Open("sqlite", path)
	b.must(err)
	_, err = database.Exec(statements)
	b.must(errors.Join(err, database.Close()))
	return b.open(path)
}

func (b bench) gzipWithHeader(text string, header gzip.Header) []byte {
	b.Helper()
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	z.Header = header
	_, err := z.Write([]byte(text))
	b.must(errors.Join(err, z.Close()))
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
		{"if s.get('gold') > 1:\n  s.move('nick', 'who')\n  s.move('who', 'account.nick')", "nick", flat, "account", nested},
		{"n = s.get('nick')\ns.set('account', {'nick': n.strip()})\ns.drop('nick', why = 'x')", "nick", flat, "account.nick", nested},
		{"for old, new in RENAMES.items():\n  s.move(old, new)", "nick", flat, "account.nick", nested},
		{"for e in s.each('l.#'):\n  e.move('a', 'b')", "l.#.a", `"l":[{"a":"Wrenna"}]`, "l.#.b", `"l":[{"b":"Wrenna"}]`},
		{"s.convert('p', lambda p: {'b': p['a']})", "p.a", `"p":{"a":"Wrenna"}`, "p.b", `"p":{"b":"Wrenna"}`},
	} {
		for _, save := range []struct{ name, private, text, target string }{
			{"a failed step", c.newPath, `{"v":1,"gold":null,` + c.old + `}`, ""},
			{"an early target", c.newPath, `{"v":1,"gold":10,` + c.old + `}`, "2"},
			{"a save past the step", c.oldPath, `{"v":3,"gold":5,` + c.migrated + `}`, ""},
		} {
			t.Run(save.name, func(t *testing.T) {
				b := newBench(t)
				options := Options{Profile: b.file("g.star", movingProfile(save.private, c.step)), Target: save.target}
				s, err := b.Open(t.Context(), b.file("s.json", save.text), options)
				b.must(err)
				r := b.report(s)
				b.wantNone(b.everything(r), "Wrenna")
				b.wantValue(b.redactedCopy(r), "v", save.text[5:6])
			})
		}
	}
}

func TestNoCopyIsMadeIfAPrivatePathCannotBeFollowed(t *testing.T) {
	b := newBench(t)
	for step, save := range map[string]string{
		`s.move("name", "account." + "nick")`: `{"v":1,"gold":null,"name":"Wrenna"}`,
		`s.move("name", "account.nick")`:      `{"v":4,"nick":"Wrenna"}`,
	} {
		r := b.report(b.openWith(movingProfile("account.nick", step), save))
		b.wantNoCopy(r, "account.nick", "Wrenna")
		b.wantNone(everyForm(r), "Wrenna")
		if len(r.Masked) > 0 {
			t.Errorf("it claims to mask %q", r.Masked)
		}
	}
}

func TestTheCopyHoldsNoSpellingOfASecret(t *testing.T) {
	b := newBench(t)
	encode := base64.StdEncoding.EncodeToString
	token := encode([]byte("to Zoë Müller"))
	packed := encode(b.gzipWithHeader(`{"by":"Zoë Müller"}`, gzip.Header{}))
	blob := hex.EncodeToString([]byte("\x00\x01Zoë Müller\x00"))
	r := b.report(b.open(b.file("s.json", `{
		"account": {/* pw hunter2secret */ "id": 48291375, "name": "Zo\u00eb M\u00fcller", "nick": "Wren",
			"friends": {"Margarethe": {"lvl": 1}}, "scores": {"Alice": 3}},
		"owner": 48291375.0, "big": 4.8291375e7, "next": 48291376,
		"log": "login {\"a\":\"Zo\\u00eb M\\u00fcller\"} /?u=Zo%C3%AB+M%C3%BCller Zo&euml; M&#252;ller Zoe\u0308 Mu\u0308ller",
		"seen": {"ZOË MÜLLER": 1, "wren": 2, "Margarethe_house": 3},
		"token": "`+token+`", "packed": "`+packed+`", "blob": "`+blob+`"}`)), "account")
	b.wantNone(b.everything(r), "hunter2", "8291375", "ller", "Margarethe", "Alice", "wren", token, packed, blob)
	copied := b.redactedCopy(r)
	b.wantValue(copied, "owner", "7340001.0")
	b.wantValue(copied, "next", "48291376")
	b.wantValue(copied, "token", `"`+encode([]byte("to redacted-1"))+`"`)
}

func TestTheCopyHoldsNoSecretBesideItsDocument(t *testing.T) {
	const name = "Margarethe Voss"
	b := newBench(t)
	zipped := b.gzipWithHeader(`{"User":"`+name+`"}`, gzip.Header{Name: name + ".json", Comment: name})
	for _, c := range []struct{ content, path string }{
		{string(zipped), "User"},
		{base64.StdEncoding.EncodeToString(zipped), "User"},
		{"{\"User\":\"" + name + "\"} // " + name + "\n{\"a\":1}\n", "0.User"},
		{"<unity_prefs>\n<pref name=\"User\" type=\"string\">TWFyZ2FyZXRoZSBWb3Nz</pref>\n<!-- " + name + " -->\n</unity_prefs>\n", "User"},
		{"REGEDIT4\r\n\r\n; " + name + "\r\n[HKEY_CURRENT_USER\\Software\\G]\r\n\"User_h1\"=\"" + name + "\"\r\n\r\n", "User"},
	} {
		b.wantNone(b.everything(b.report(b.open(b.file("save", c.content)), c.path)), "Margarethe", "TWFyZ2Fy")
	}
	unedited := b.gzipWithHeader(`{"a":1}`, gzip.Header{Name: "wren@example.com.json"})
	b.wantNone(b.everything(b.report(b.open(b.file("save", string(unedited))))), "wren")
}

func TestOnlyAnEnvelopesOwnGenerationIsSpared(t *testing.T) {
	b := newBench(t)
	s := b.open(b.sample("oldest"))
	b.set(s, "account.version", `"wren-secret-token"`)
	b.wantNone(b.everything(b.report(s)), "secret-token")
}

func TestADatabaseCopyForgetsItsHighestID(t *testing.T) {
	b := newBench(t)
	s := b.database(`CREATE TABLE p(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT); INSERT INTO p VALUES (48291375, 'x')`)
	database, err := sql.Open("sqlite", b.redactedCopy(b.report(s, "tables.p.#.id")).View().Path)
	b.must(err)
	var next int
	err = database.QueryRow(`INSERT INTO p(name) VALUES ('y') RETURNING id`).Scan(&next)
	b.must(errors.Join(err, database.Close()))
	if next != 7340002 {
		t.Errorf("the next id is %d", next)
	}
}

// The window ends the job that made a report before the user asks for the copy.
func TestACopyCanBeWrittenAfterItsReportsJobHasEnded(t *testing.T) {
	b := newBench(t)
	ctx, cancel := context.WithCancel(t.Context())
	r, err := b.open(b.sample("oldest")).View().Report(ctx, ReportOptions{})
	cancel()
	b.must(err)
	b.wantNone(b.everything(r), "wren@")
}

func TestAPrivateBlobIsMasked(t *testing.T) {
	b := newBench(t)
	s := b.database(`CREATE TABLE p(key BLOB); INSERT INTO p VALUES (x'00010203')`)
	b.wantValue(b.redactedCopy(b.report(s, "tables.p.#.key")), "tables.p.0.key.blob", `"redacted-1"`)
}

func TestACopyThatStillHoldsASecretIsRefused(t *testing.T) {
	b := newBench(t)
	s := b.database(`CREATE TABLE p(name TEXT); INSERT INTO p VALUES ('Zelda Quux');
		CREATE VIEW mine AS SELECT * FROM p WHERE name = 'ZELDA QUUX'`)
	b.wantNoCopy(b.report(s, "tables.p.#.name"), "still in the database's schema", "Zelda")

	b.wantNoCopy(b.report(b.database(`CREATE TABLE p(mail TEXT DEFAULT 'zq@corp.com')`)), "schema", "zq@")

	prefs := `<unity_prefs><pref name="User" type="string" by="Margarethe Voss">TWFyZ2FyZXRoZSBWb3Nz</pref></unity_prefs>`
	s = b.open(b.file("prefs", string(b.gzipWithHeader(prefs, gzip.Header{}))))
	b.wantNoCopy(b.report(s, "User"), "still in", "Margarethe")
}

func TestPersonalValuesAreMaskedWithNoProfile(t *testing.T) {
	b := newBench(t)
	const kept = `"art":["icon@2x.png","maps/home/kitchen","res://home/door",0.76561198012345678,7306529148815620417]`
	s := b.open(b.file("wren@corp.com.json", `{"log":"mail Wren@corp.com, or\nzo\u00eb@corp.co.uk", "by":{"bob@corp.com":1},
		"steam":[76561198012345678,"id=76561198000000002","STEAM_0:1:424242"], "unity.cloud_userid":"5f2c0de5f2c0de5f2c0de5",
		"paths":["C:\\Users\\Jos\u00e9 Ortiz\\AppData\\G","/home/marge/.config","file:///Users/marge"],`+kept+`}`))
	b.set(s, "log", `"now carol@corp.com"`)
	r := b.report(s)
	b.wantNone(b.everything(r), "corp.", "wren", "76561198012345678,\"", "76561198000000002", "424242", "5f2c0de", "Ortiz", "marge")
	copied := b.redactedCopy(r)
	if text := copied.View().Document.Text(); !strings.Contains(text, kept) || !strings.Contains(text, `\\AppData\\G"`) {
		t.Errorf("got %s", text)
	}
	b.wantValue(copied, "steam.0", "7340001")

	r, err := s.View().Report(t.Context(), ReportOptions{KeepPrivate: true})
	b.must(err)
	b.wantValue(b.redactedCopy(r), "steam.0", "76561198012345678")
}

func TestOnlyTheWordsThatTheGameNeedsAreSpared(t *testing.T) {
	b := newBench(t)
	r := b.report(b.openWith(`
profile(name = "g", private = ["me"])
domain("S", generation = "v", current = 1, checks = [lambda s: s.get("mode") == "hard" or s.error("mode", "Unknown.")])
`, `{"v":1,"me":{"name":"Wrenna","likes":"hard"},"mode":"hard","leader":"Wrenna"}`))
	b.wantNone(b.everything(r), "Wrenna")
	b.wantValue(b.redactedCopy(r), "mode", `"hard"`)
}
