package wrap

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

const (
	beastyLabel   = "Beasty"
	beastyVersion = "2"
	beastyDepth   = 512 // the most levels that the library's parser reads
)

var (
	beastyData     = doc.MustPath("data")
	beastyChecksum = doc.MustPath("checksum")
)

// beastyBody is the envelope of the Beasty Save System, with its payload decrypted in place.
type beastyBody struct {
	fields  []Field
	cipher  *beastyCipher // nil for a plain payload
	refusal error         // why the file cannot be written
}

// isBeasty reads no more than the start of a save that is not one.
func isBeasty(d doc.Document) bool {
	return mentionsEarly(d.Root, `"beasty"`) && d.Root.Kind() == doc.Object &&
		d.Root.Member("beasty").Kind() == doc.Number &&
		(d.Root.Member("dataVersion").Exists() || d.Root.Member("checksum").Exists() || d.Root.Member("data").Exists())
}

var beastyOpening = lazy.Regexp(`^\{\s*"beasty"\s*:\s*(\d+)\s*,\s*"`)

// beastyVersionOf finds the container's version in text that does not parse,
// which a newer container need not. Without one, nothing speaks against ours.
func beastyVersionOf(text string) string {
	if match := beastyOpening().FindStringSubmatch(text[:min(len(text), headSize)]); match != nil {
		return match[1]
	}
	return beastyVersion
}

func beastyTooNew(version string) error {
	return fmt.Errorf("%w: this is Beasty container %s, and Savewright knows only %s, so it will not change this save",
		ErrTooNew, version, beastyVersion)
}

func checksumOf(text string) string {
	sum := sha256.Sum256(asBytes(text))
	return hex.EncodeToString(sum[:])
}

// readBeasty makes the library's own load checks, but looks at the version
// first, since a newer envelope may lack any key.
func (f *File) readBeasty(u *Unwrapped) error {
	b := &beastyBody{}
	root := f.Doc.Root
	f.body = b
	style := &f.Doc.Style
	style.BareWholeFloats = true
	style.UpperExponent = true
	style.Respell = true

	if version := root.Member("beasty").Raw(); version != beastyVersion {
		b.fields = beastyFields(root, "not checked")
		b.refusal = beastyTooNew(version)
		return b.refusal
	}
	if err := checkEnvelope(root); err != nil {
		b.fields = beastyFields(root, "not checked")
		return &DamagedError{Layer: beastyLabel, Cause: Corrupt, Offset: -1, Err: err}
	}
	data := root.Member("data")
	stated := root.Member("checksum").Text()
	valid := !u.revealed && stated == checksumOf(data.Compact())
	var err error
	if u.revealed {
		b.cipher = newBeastyCipher(u.password)
	} else if sealed, ok := beastySealed(data); ok && !valid {
		valid = stated == checksumOf(data.Text())
		err = f.decryptBeasty(b, sealed, u)
	}
	if !valid {
		b.fields = beastyFields(root, "✗ does not match")
		return &DamagedError{Layer: beastyLabel, Cause: BadChecksum, Offset: -1}
	}
	b.fields = beastyFields(root, "✓ valid")
	return err
}

// checkEnvelope leaves out the checksum, which sealing supplies.
func checkEnvelope(root doc.Value) error {
	meta := root.Member("meta")
	switch {
	case root.Kind() != doc.Object || root.Member("beasty").Raw() != beastyVersion:
		return errors.New("its envelope needs beasty to be " + beastyVersion)
	case !root.Member("dataVersion").IsInteger():
		return errors.New("its envelope needs an integer dataVersion")
	case root.Member("type").Kind() != doc.String:
		return errors.New("its envelope needs a type name")
	case !root.Member("data").Exists():
		return errors.New("its envelope has no data")
	case meta.Kind() > doc.Null && meta.Kind() != doc.Object:
		return errors.New("its envelope needs meta to be an object")
	}
	return nil
}

func beastyFields(root doc.Value, checksum string) []Field {
	fields := []Field{{"Container", root.Member("beasty").Raw()}}
	if name := root.Member("type"); name.Exists() {
		fields = append(fields, Field{"Type", name.Text()})
	}
	fields = append(fields, Field{"Checksum", checksum})
	for entry := range root.Member("meta").Entries {
		fields = append(fields, Field{"meta." + entry.Key(), entry.Value.Text()})
	}
	return fields
}

func (b *beastyBody) describe() description {
	label := beastyLabel
	if b.cipher != nil {
		label += separator + "AES" + separator + "JSON"
	}
	return description{kind: kindBeasty, label: label, fields: b.fields}
}

func (b *beastyBody) seal(d doc.Document) (doc.Document, error) {
	if b.refusal != nil {
		return d, b.refusal
	}
	err := checkEnvelope(d.Root)
	if err == nil {
		err = checkStrict(d)
	}
	if err == nil {
		err = b.checkDepth(d.Root)
	}
	if err != nil {
		return d, fmt.Errorf("%w: Beasty would not load this save: %w", ErrCannotHold, err)
	}
	data := d.Root.Member("data")
	hashed := data.Compact()
	if b.cipher != nil {
		if hashed != data.Raw() && !doc.Identical(data, b.cipher.opened) {
			d, err = withData(d, hashed)
			if err != nil {
				return d, err
			}
		}
		hashed = b.cipher.encrypt(d.Root.Member("data"))
	}
	if sum := checksumOf(hashed); d.Root.Member("checksum").Text() != sum {
		return d.Set(beastyChecksum, d.Style.String(sum))
	}
	return d, nil
}

// checkDepth takes strict JSON. An encrypted payload is parsed apart from its envelope.
func (b *beastyBody) checkDepth(root doc.Value) error {
	if b.cipher != nil {
		root = root.Member("data")
	}
	text := root.Raw()
	depth := 0
	inString := false
	for at := 0; at < len(text); at++ {
		c := text[at]
		switch {
		case c == '\\':
			at++
		case c == '"':
			inString = !inString
		case inString:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			depth++
			if depth > beastyDepth {
				return fmt.Errorf("it is nested more than %d levels deep", beastyDepth)
			}
		}
	}
	return nil
}

// checkStrict refuses the almost-JSON that other formats allow, and meta that is not text.
func checkStrict(d doc.Document) error {
	for entry := range d.Root.Member("meta").Entries {
		if entry.Value.Kind() != doc.String {
			return fmt.Errorf("meta.%s must be a string", entry.Segment())
		}
	}
	if json.Valid(asBytes(d.Root.Raw())) {
		return nil
	}
	path := doc.Path{}
	value := d.Root
	for deeper := true; deeper; {
		deeper = false
		for entry := range value.Entries {
			deeper = !json.Valid(asBytes(entry.Value.Raw()))
			if deeper {
				path = path.Join(entry.Segment())
				value = entry.Value
				break
			}
		}
	}
	if value.Kind() == doc.Number {
		return fmt.Errorf("%s is %s; use a finite number", path, value.Raw())
	}
	return fmt.Errorf(
		"the value at %q is not strict JSON; look for a comment, a trailing comma, a bare key or an odd escape",
		path.String(),
	)
}

// withData puts text in place of the payload, exactly as it is spelled.
func withData(d doc.Document, text string) (doc.Document, error) {
	value, err := doc.ParseJSON(text)
	if err != nil {
		return d, err
	}
	d, _, err = d.Edit(beastyData, func(*doc.Match) (doc.Action, error) { return doc.Verbatim(value), nil })
	return d, err
}

func (b *beastyBody) write(w io.Writer, d doc.Document) (err error) {
	if b.cipher != nil {
		d, err = withData(d, `"`+b.cipher.encrypt(d.Root.Member("data"))+`"`)
		if err != nil {
			return err
		}
	}
	return writeDocument(w, d)
}
