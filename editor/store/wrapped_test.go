package store_test

import (
	"crypto/md5"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// wrappedSave is a sample of testdata/wrapped, and a value in it.
type wrappedSave struct {
	file       string
	options    store.Options // its Profile is a file beside the sample, or an example of the manual
	path, want string
	// read is JavaScript that gives the value from the file's bytes b, and throws if a length or a sum is wrong.
	read string
}

const readerHelpers = `
const {createHash, createDecipheriv} = crypto, J = JSON.parse, fromBase64 = t => Buffer.from(t + "", "base64")
const hash = (name, ...parts) => createHash(name).update(Buffer.concat(parts.map(p => Buffer.from(p)))).digest()
const hex = (name, text) => hash(name, text).toString("hex")
const aes = (name, key, iv, data) => (c => Buffer.concat([c.update(data), c.final()]))(createDecipheriv(name, key, iv))
const checked = (got, want, value) => (assert.equal(got, want), value)
const lz = () => require("lz-string")
const dotNet = b => { let n = 0, at = 22
	for (let shift = 0, more = true; more; shift += 7) { n |= (b[at] & 127) << shift; more = b[at++] > 127 }
	return checked(at + n + 1, b.length, b.subarray(at, at + n)) }
const salted = (password, b) => { let d = [Buffer.alloc(0)]
	while (d.length < 4) d.push(hash("md5", d.at(-1), password, b.subarray(8, 16)))
	return aes("aes-256-cbc", Buffer.concat(d.slice(1, 3)), d[3], b.subarray(16)) }
const lz4 = input => child_process.execFileSync("lz4", ["-dc"], {input}).toString()
const legacyFrame = b => Buffer.concat([Buffer.from("02214c18", "hex"), b.subarray(4, 8), b.subarray(16)])
const rolling = ({checksum, ...save}) => checked(checksum,
	(JSON.stringify(save).split("").reduce((h, c) => h * 31 + c.charCodeAt(0) | 0, 0) + 2147483647).toString(16), save)
const stoneshard = (t, folders) => checked(t.slice(-33),
	hex("md5", t.slice(0, -33) + "stOne!characters_v1!" + folders + "!shArd") + "\0", J(t.slice(0, -33)))
const filler = ([code, sum]) => (code = code.replace(/(.)./g, "$1"),
	checked(sum, hex("md5", code + "af0ik392jrmt0nsfdghy0"), J(fromBase64(code))))
const xor = t => t.split("").map((c, i) => String.fromCharCode(c.charCodeAt(0) ^ "GameData".charCodeAt(i % 8))).join("")
const decode = (name, b) => new TextDecoder(name, {fatal: true}).decode(b)
const odin = t => J(t.replace(/\$iref:\d+/g, '"$&"').replace(/^( +)([\d.]+)(,?\r?)$/gm, '$1"part$2": $2$3'))
const gdx = t => J(t.replace(/[A-Za-z][\w .]*/g, '"$&"'))
`

func with(profile string) store.Options { return store.Options{Profile: profile} }

var wrappedSaves = []wrappedSave{
	{"bare-value/number.json", with(""), "", "42", `J(b)`},
	{
		"checksum-member/sha256.sav", with(""), "Version", "11107",
		`checked(J(b).checksum, hex("sha256", JSON.stringify({...J(b), checksum: ""})), J(b).Version)`,
	},
	{
		"checksum-member/header-line.sav", with(""), "gold", "120",
		`checked(b.subarray(0, 32) + "", hex("md5", b.subarray(33)), J(b.subarray(33)).gold)`,
	},
	{
		"checksum-member/rolling-hash.txt", with("rolling.star"), "currency.gem_ruby", "40",
		`rolling(J(fromBase64(b))).currency.gem_ruby`,
	},
	{
		"cipher-key-forms/passphrase.prsv",
		store.Options{Password: "x0i2O7WRiANTqPmZ"},
		"gold", "120",
		`J(salted("x0i2O7WRiANTqPmZ", fromBase64(b))).gold`,
	},
	{
		"cipher-key-forms/key-in-file.json", with("key-in-file.star"), "gold", "8",
		`J(aes("aes-128-cbc", b.subarray(1, 17), b.subarray(17, 33), b.subarray(33))).gold`,
	},
	{
		"cipher-key-forms/fixed-key.sav", with("fixed-key.star"), "version", "3",
		`J(aes("aes-256-cbc", Buffer.from([...Array(32).keys()]), "0123456789abcdef", fromBase64(b))).version`,
	},
	{
		"code-page/latin1.txt",
		store.Options{Encoding: "latin1"},
		"visits.Café Row", "3",
		`J(atob(b)).visits["Café Row"]`,
	},
	{"code-page/cp1251.json", store.Options{Encoding: "cp1251"}, "name", `"Ольга"`, `J(decode("cp1251", b)).name`},
	{
		"code-page-backslash/shift-jis.json",
		store.Options{Encoding: "shift_jis"},
		"tab", `"予定表"`,
		`J(decode("shift_jis", b)).tab`,
	},
	{"code-page-backslash/gbk.json", store.Options{Encoding: "gbk"}, "gold", "5", `J(decode("gbk", b)).gold`},
	{"code-page/ascii-btoa.txt", with(""), "name", `"Tamsin"`, `J(atob(b)).name`},
	{"encoded-in-string/base64.json", with(""), "data.gold", "120", `J(atob(J(b).data)).gold`},
	{"encoded-in-string/lz-string.json", with(""), "slot1.gold", "8", `J(lz().decompressFromBase64(J(b).slot1)).gold`},
	{
		"hash-after-json/character_1/autosave_1/data.sav", with("salted.star"), "gold", "120",
		`stoneshard(zlib.inflateSync(b) + "", "character_1!autosave_1").gold`,
	},
	{
		"hash-after-json/character_2/exitsave_1/data.sav", with("salted.star"), "gold", "8",
		`stoneshard(zlib.inflateSync(b) + "", "character_2!exitsave_1").gold`,
	},
	{
		"interleaved-base64/zeros.txt",
		with("filler.star"),
		"gold",
		"120",
		`filler(b.toString().split("Fe12NAfA3R6z4k0z")).gold`,
	},
	{
		"interleaved-base64/letters.txt",
		with("filler.star"),
		"gold",
		"8",
		`filler(b.toString().split("Fe12NAfA3R6z4k0z")).gold`,
	},
	{"length-prefix/plain-string.dat", with(""), "gold", "8", `J(dotNet(b)).gold`},
	{"length-prefix/plain-string.dat", with("plain-string.star"), "gold", "8", `J(dotNet(b)).gold`},
	{
		"length-prefix/encrypted.dat", with("encrypted.star"), "playerData.bench", `"Mill"`,
		`J(aes("aes-256-ecb", "UKu52ePUBwetZ9wNX88o54dnfKRu0T1l", null, fromBase64(dotNet(b)))).playerData.bench`,
	},
	{"libgdx-minimal/plain.json", with(""), "civilizations.0.gold", "40", `gdx(b + "").civilizations[0].gold`},
	{"libgdx-minimal/packed.txt", with(""), "gold", "40", `gdx(zlib.gunzipSync(fromBase64(b)) + "").gold`},
	{"lz-string-forms/utf16.txt", with(""), "gold", "120", `J(lz().decompressFromUTF16(b + "")).gold`},
	{
		"lz-string-forms/uri-called-damaged.txt",
		with(""),
		"gold",
		"8",
		`J(lz().decompressFromEncodedURIComponent(b + "")).gold`,
	},
	{"lz-string-forms/uri-opens.txt", with(""), "gold", "1", `checked(lz().decompressFromBase64(b + ""),
lz().decompressFromEncodedURIComponent(b + ""), J(lz().decompressFromBase64(b + "")).gold)`},
	{"lz4/frame.lz4", with(""), "gold", "8", `J(lz4(b)).gold`},
	{"lz4/blocks.hg", with(""), "gold", "120", `J(lz4(legacyFrame(b)).replace(/\0$/, "")).gold`},
	{"odin-json/vector.gwsave", with(""), "currency", "7", `odin(b + "").currency`},
	{"odin-json/reference.gwsave", with(""), "currency", "7", `odin(b + "").currency`},
	{"pasted-code/base64-space-at-line-ends.txt", with(""), "gold", "120", `J(atob(b)).gold`},
	{"pasted-code/base64-url-encoded.txt", with(""), "gold", "120", `J(atob(decodeURIComponent(b))).gold`},
	{"pasted-code/lz-string-in-quotes.txt", with(""), "gold", "120", `J(lz().decompressFromBase64(J(b))).gold`},
	{
		"pasted-code/lz-string-indented.txt",
		with(""),
		"gold",
		"120",
		`J(lz().decompressFromBase64(b.toString().trim())).gold`,
	},
	{"percent-encoded/escape.sav", with(""), "data.0.title", `"第一章 朝"`, `J(unescape(b)).data[0].title`},
	{"percent-encoded/base64-uri.txt", with(""), "name", `"Zoë"`, `J(decodeURIComponent(atob(b))).name`},
	{
		"record-separators/one-line.json",
		with("records.star"),
		"2.1.id",
		"102",
		`J(b.toString().split("@")[2].split("|")[1]).id`,
	},
	{
		"record-separators/many-lines.json",
		with("records.star"),
		"2.2.id",
		"203",
		`J(b.toString().split("@")[2].split("|")[2]).id`,
	},
	{
		"record-separators/base64-parts.txt", with("parts.star"), "1.gold", "8",
		`J(zlib.gunzipSync(fromBase64(b.toString().split(",")[1]))).gold`,
	},
	{"utf16-no-bom/little.json", with(""), "gold", "120", `J(decode("utf-16le", b)).gold`},
	{"utf16-no-bom/big.json", with(""), "gold", "8", `J(decode("utf-16be", b)).gold`},
	{"xor-by-character/ascii.sav", with("xor.star"), "Hen", `"Dot"`, `J(xor(b + "")).Hen`},
	{"xor-by-character/korean.sav", with("xor.star"), "Hen", `"꼬꼬"`, `J(xor(b + "")).Hen`},
	{"xor-by-character/korean.sav", with("characters.star"), "Gold", "50", `J(xor(b + "")).Gold`},
}

var manualExample = regexp.MustCompile("(?s)`([\\w-]+\\.star)`:\n\n```python\n(.*?)```")

// wrappedDesk is a copy of the samples, with the manual's examples in each folder of them.
type wrappedDesk struct {
	*testing.T
	workspace *editor.Workspace
	folder    string
}

func newWrappedDesk(t *testing.T) wrappedDesk {
	d := wrappedDesk{T: t, workspace: editor.WorkspaceAt(disk.Home(t.TempDir())), folder: t.TempDir()}
	d.must(os.CopyFS(d.folder, os.DirFS("../../testdata/wrapped")))
	page, err := os.ReadFile("../../docs/wrapping.md")
	d.must(err)
	for _, example := range manualExample.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		d.file(example[1], example[2])
	}
	return d
}

func (d wrappedDesk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d wrappedDesk) file(name, content string) string {
	path := filepath.Join(d.folder, name)
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	d.must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (d wrappedDesk) open(file string, options store.Options) (*editor.Save, error) {
	path := filepath.Join(d.folder, file)
	if options.Profile != "" {
		beside := filepath.Join(filepath.Dir(path), options.Profile)
		options.Profile = filepath.Join(d.folder, options.Profile)
		if disk.Exists(beside) {
			options.Profile = beside
		}
	}
	return d.workspace.Open(d.Context(), path, options)
}

func (d wrappedDesk) mustOpen(file string, options store.Options) *editor.Save {
	d.Helper()
	save, err := d.open(file, options)
	d.must(err)
	return save
}

func (d wrappedDesk) set(save *editor.Save, path, value string) error {
	v, err := doc.ParseJSON(value)
	d.must(err)
	return save.Apply(d.Context(), editor.Set(doc.MustPath(path), v))
}

// write gives no consent, so it fails if any is needed.
func (d wrappedDesk) write(save *editor.Save, out string) error {
	pending, err := save.View().Prepare(d.Context(), editor.WriteOptions{Out: out})
	if err == nil {
		_, err = save.Commit(d.Context(), pending, false)
	}
	return err
}

// edit checks the sample's value, writes another, and returns that.
func (d wrappedDesk) edit(c wrappedSave) (value string) {
	save := d.mustOpen(c.file, c.options)
	if got := save.View().Document.Get(doc.MustPath(c.path)).Raw(); got != c.want {
		d.Errorf("%s is %s, want %s", c.path, got, c.want)
	}
	value = "9000"
	if c.want[0] == '"' {
		value = `"Мария by the old ferry, past the mill"`
	}
	d.must(d.set(save, c.path, value))
	d.must(d.write(save, ""))
	return value
}

func TestWrappedSavesOpenAndKeepAnEdit(t *testing.T) {
	for _, c := range wrappedSaves {
		t.Run(c.file, func(t *testing.T) {
			d := newWrappedDesk(t)
			want, _ := doc.ParseJSON(d.edit(c))
			if got := d.mustOpen(c.file, c.options).View().Document.Get(doc.MustPath(c.path)); !doc.Equal(got, want) {
				t.Errorf("it reopens with %s", got.Raw())
			}
		})
	}
}

func TestNodeReadsOurWrappedSaves(t *testing.T) {
	needs := map[string]error{
		"":     exec.Command("node", "-v").Run(),
		"lz()": exec.Command("node", "-e", `require("lz-string").decompressFromEncodedURIComponent("")`).Run(),
		"lz4(": exec.Command("lz4", "-V").Run(),
	}
	for _, c := range wrappedSaves {
		t.Run(c.file, func(t *testing.T) {
			for use, err := range needs {
				if err != nil && strings.Contains(c.read, use) {
					t.Skip("its reader is not installed")
				}
			}
			d := newWrappedDesk(t)
			want := d.edit(c)
			script := `const crypto = require("crypto")` + readerHelpers +
				"const b = fs.readFileSync(process.argv[1]); process.stdout.write(JSON.stringify(" + c.read + "))"
			got, err := exec.Command("node", "-e", "{"+script+"}", filepath.Join(d.folder, c.file)).CombinedOutput()
			if err != nil || string(got) != want {
				t.Errorf("got %.600s, %v", got, err)
			}
		})
	}
}

func TestAHashFollowsTheSaveToAnotherFolder(t *testing.T) {
	d := newWrappedDesk(t)
	out := d.file("character_9/exitsave_1/data.sav", "")
	d.must(d.write(d.mustOpen("hash-after-json/character_1/autosave_1/data.sav", with("salted.star")), out))
	written, _ := os.ReadFile(out)
	text, err := wrap.Remove(t.Context(), wrap.Spec{Kind: "zlib"}, written)
	d.must(err)
	json := string(text[:len(text)-33])
	sum := md5.Sum([]byte(json + "stOne!characters_v1!character_9!exitsave_1!shArd"))
	if want := fmt.Sprintf("%s%x\x00", json, sum); string(text) != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func scripted(decode, encode string) string {
	return fmt.Sprintf("def decode(data):\n  %s\ndef encode(text):\n  %s\n"+
		`profile(name = "odd", format = [layer("script", decode = decode, encode = encode)])`, decode, encode)
}

func TestABadDecodeNamesItsLine(t *testing.T) {
	for decode, want := range map[string]string{
		"return data[999]":                             "odd.star:2",
		"return 5":                                     "odd.star:1: it returned int",
		`return unwrap(data, "gzip")`:                  "odd.star:2: unwrap: the data has no gzip layer",
		"return data * 1000000000":                     "odd.star:2: stopped",
		`return raw.pack(256, 1)`:                      "does not fit",
		`return raw.decrypt("aes-cbc", data, "short")`: "odd.star:2",
	} {
		d := newWrappedDesk(t)
		d.file("odd.star", scripted(decode, "return text"))
		d.file("slot", `}1:"dlog"{`)
		if _, err := d.open("slot", with("odd.star")); !failure.Is[*migrate.ScriptError](err) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", decode, err, want)
		}
	}
}

func TestALayerThatDoesNotRoundTripLeavesTheSaveReadOnly(t *testing.T) {
	for _, encode := range []string{`return text`, `return text.replace("1", "2")[::-1]`, `fail("not yet")`} {
		d := newWrappedDesk(t)
		d.file("odd.star", scripted("return data[::-1]", encode))
		d.file("slot", `}1:"dlog"{`)
		save := d.mustOpen("slot", with("odd.star"))
		err := d.set(save, "gold", "5")
		if save.View().Document.Text() != `{"gold":1}` || err == nil || !strings.Contains(err.Error(), "read-only") {
			t.Errorf("%s: got %v", encode, err)
		}
	}
}

func TestAnUndeclaredChecksumNeedsConsent(t *testing.T) {
	d := newWrappedDesk(t)
	save := d.mustOpen("checksum-member/rolling-hash.txt", with(""))
	d.must(d.set(save, "currency.gem_ruby", "1"))
	if err := d.write(save, ""); !errors.Is(err, failure.ErrNotAccepted) {
		t.Errorf("got %v", err)
	}
	d.must(save.UseProfile(t.Context(), filepath.Join(d.folder, "rolling.star")))
	d.must(d.write(save, ""))
}

func TestAFileThatDoesNotOpenSaysHowToGoOn(t *testing.T) {
	for file, wants := range map[string][]string{
		"cipher-key-forms/fixed-key.sav":                  {"Inside base64", "b9 86 d0", `layer("aes"`},
		"cipher-key-forms/key-in-file.json":               {"45 8c e4", "wrapping.md"},
		"hash-after-json/character_1/autosave_1/data.sav": {"inside zlib", "wrapping.md"},
		"code-page-backslash/gbk.json":                    {"--encoding"},
		"record-separators/base64-parts.txt":              {"wrapping.md"},
	} {
		_, err := newWrappedDesk(t).open(file, with(""))
		for _, want := range wants {
			if err == nil || failure.IsDamaged(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", file, err, want)
			}
		}
	}
}

func TestACodePageRefusesWhatItCannotHold(t *testing.T) {
	d := newWrappedDesk(t)
	save := d.mustOpen("code-page/cp1251.json", store.Options{Encoding: "windows-1251"})
	d.must(d.set(save, "name", `"Zoë"`))
	if err := d.write(save, ""); !errors.Is(err, wrap.ErrCannotHold) {
		t.Errorf("got %v", err)
	}
	for encoding, want := range map[string]string{"utf-8": "not utf-8", "klingon": "unknown encoding"} {
		_, err := d.open("code-page/cp1251.json", store.Options{Encoding: encoding})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", encoding, err)
		}
	}
}

func TestAPastedSaveGivesACodeBackAndHasNoFile(t *testing.T) {
	for pasted, want := range map[string]string{
		"Hi, my save:\n```\neyJnb2xkIjox\nMjAsImRheSI6M30=\n```\n": "eyJnb2xkIjo1LCJkYXkiOjN9",
		`"eyJnb2xkIjoxMjAsImRheSI6M30="`:                           "eyJnb2xkIjo1LCJkYXkiOjN9",
		"```json\n{\"gold\":120}\n```\n":                           `{"gold":5}`,
	} {
		d := newWrappedDesk(t)
		save, err := d.workspace.OpenBytes(t.Context(), "Pasted code", []byte(pasted), store.Options{})
		d.must(err)
		d.must(d.set(save, "gold", "5"))
		pending, err := save.View().Prepare(t.Context(), editor.WriteOptions{})
		d.must(err)
		if code, err := pending.Code(t.Context(), false); code != want {
			t.Errorf("got %q, %v", code, err)
		}
		if err := d.write(save, ""); !errors.Is(err, store.ErrNoFile) || save.View().HasFile() {
			t.Errorf("in place: %v", err)
		}
		d.must(d.write(save, filepath.Join(d.folder, "out.txt")))
		written, _ := os.ReadFile(filepath.Join(d.folder, "out.txt"))
		if !save.View().HasFile() || strings.TrimSpace(string(written)) != want {
			t.Errorf("it wrote %q", written)
		}
	}
}
