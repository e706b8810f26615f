// Package beasty is the format of the Beasty Save System: a JSON envelope with a checksum, around a payload that may
// be encrypted.
package beasty

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

const (
	formatLabel  = "Beasty"
	knownVersion = "2"
	maxDepth     = 512 // the most levels that the library's parser reads
)

var (
	dataPath     = doc.MustPath("data")
	checksumPath = doc.MustPath("checksum")
)

// Format is the Beasty envelope.
var Format = codec.Format{Name: "beasty", Sniff: sniff, Read: read, Reveal: reveal, IsJSON: true, TakesPassword: true}

// envelope is the envelope of the Beasty Save System, with its payload decrypted in place.
type envelope struct {
	fields  []codec.Field
	cipher  *payloadCipher // nil for a plain payload
	refusal error          // why the file cannot be written
}

func sniff(data []byte) wrap.Confidence {
	if !bytes.Contains(data[:min(len(data), 16*blob.HeadSize)], []byte(`"beasty"`)) {
		return wrap.No
	}
	return jsontext.Sniff(data)
}

func isBeasty(root doc.Value) bool {
	return root.Kind() == doc.Object && root.Member("beasty").Kind() == doc.Number &&
		(root.Member("dataVersion").Exists() || root.Member("checksum").Exists() || root.Member("data").Exists())
}

func read(source codec.Source) (codec.Body, doc.Document, error) {
	d, err := jsontext.Parse(source)
	if err != nil {
		start, _ := jsontext.Start(source.Text)
		if version := versionOf(source.Text[start:]); version != knownVersion {
			err = tooNew(version)
		}
		return nil, d, err
	}
	if !isBeasty(d.Root) {
		return nil, d, codec.ErrOtherFormat
	}
	jsontext.NoteEncoding(&d, source.Layers)
	d.Style.BareWholeFloats = true
	d.Style.UpperExponent = true
	d.Style.Respell = true
	b := &envelope{}
	err = b.load(&d, source)
	return b, d, err
}

var opening = lazy.Regexp(`^\{\s*"beasty"\s*:\s*(\d+)\s*,\s*"`)

// versionOf finds the container's version in text that does not parse,
// which a newer container need not. Without one, nothing speaks against ours.
func versionOf(text string) string {
	if match := opening().FindStringSubmatch(text[:min(len(text), blob.HeadSize)]); match != nil {
		return match[1]
	}
	return knownVersion
}

func tooNew(version string) error {
	return fmt.Errorf("%w: this is Beasty container %s, and Savewright knows only %s, so it will not change this save",
		wrap.ErrTooNew, version, knownVersion)
}

func checksumOf(text string) string {
	sum := sha256.Sum256(blob.Bytes(text))
	return hex.EncodeToString(sum[:])
}

// load makes the library's own load checks, but looks at the version
// first, since a newer envelope may lack any key.
func (b *envelope) load(d *doc.Document, source codec.Source) error {
	root := d.Root
	if version := root.Member("beasty").Raw(); version != knownVersion {
		b.fields = fieldsOf(root, "not checked")
		b.refusal = tooNew(version)
		return b.refusal
	}
	if err := checkEnvelope(root); err != nil {
		b.fields = fieldsOf(root, "not checked")
		return &wrap.DamagedError{Layer: formatLabel, Cause: wrap.Corrupt, Offset: -1, Err: err}
	}
	data := root.Member("data")
	stated := root.Member("checksum").Text()
	valid := !source.Revealed && stated == checksumOf(data.Compact())
	var err error
	if source.Revealed {
		b.cipher = newCipher(source.Password)
	} else if encrypted, ok := cipherText(data); ok && !valid {
		valid = stated == checksumOf(data.Text())
		err = b.decrypt(d, encrypted, source)
	}
	if !valid {
		b.fields = fieldsOf(root, "✗ does not match")
		return &wrap.DamagedError{Layer: formatLabel, Cause: wrap.BadChecksum, Offset: -1}
	}
	b.fields = fieldsOf(root, "✓ valid")
	return err
}

// checkEnvelope leaves out the checksum, which sealing supplies.
func checkEnvelope(root doc.Value) error {
	meta := root.Member("meta")
	switch {
	case root.Kind() != doc.Object || root.Member("beasty").Raw() != knownVersion:
		return errors.New("its envelope needs beasty to be " + knownVersion)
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

func fieldsOf(root doc.Value, checksum string) []codec.Field {
	fields := []codec.Field{{Label: "Container", Value: root.Member("beasty").Raw()}}
	if name := root.Member("type"); name.Exists() {
		fields = append(fields, codec.Field{Label: "Type", Value: name.Text()})
	}
	fields = append(fields, codec.Field{Label: "Checksum", Value: checksum})
	for entry := range root.Member("meta").Entries {
		fields = append(fields, codec.Field{Label: "meta." + entry.Key(), Value: entry.Value.Text()})
	}
	return fields
}

func (b *envelope) Describe() codec.Info {
	label := formatLabel
	if b.cipher != nil {
		label += " › AES › JSON"
	}
	return codec.Info{Label: label, Fields: b.fields, OwnChecksum: true}
}

func (b *envelope) Seal(d doc.Document) (doc.Document, error) {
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
		return d, fmt.Errorf("%w: Beasty would not load this save: %w", wrap.ErrCannotHold, err)
	}
	data := d.Root.Member("data")
	hashed := data.Compact()
	if b.cipher != nil {
		if hashed != data.Raw() && !doc.SameBytes(data, b.cipher.opened) {
			d, err = withData(d, hashed)
			if err != nil {
				return d, err
			}
		}
		hashed = b.cipher.encrypt(d.Root.Member("data"))
	}
	if sum := checksumOf(hashed); d.Root.Member("checksum").Text() != sum {
		return d.Set(checksumPath, d.Style.String(sum))
	}
	return d, nil
}

// checkDepth takes strict JSON. An encrypted payload is parsed apart from its envelope.
func (b *envelope) checkDepth(root doc.Value) error {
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
			if depth > maxDepth {
				return fmt.Errorf("it is nested more than %d levels deep", maxDepth)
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
	if json.Valid(blob.Bytes(d.Root.Raw())) {
		return nil
	}
	path := doc.Path{}
	value := d.Root
	for deeper := true; deeper; {
		deeper = false
		for entry := range value.Entries {
			deeper = !json.Valid(blob.Bytes(entry.Value.Raw()))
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
	return d.SetVerbatim(dataPath, value)
}

func (b *envelope) Write(w io.Writer, d doc.Document) (err error) {
	if b.cipher != nil {
		d, err = withData(d, `"`+b.cipher.encrypt(d.Root.Member("data"))+`"`)
		if err != nil {
			return err
		}
	}
	_, err = d.WriteTo(w)
	return err
}

func (b *envelope) Redacted(func(string) string, []doc.Path) (codec.Body, error) { return b, nil }
