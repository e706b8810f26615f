package wrap

import (
	"bytes"
	"context"
	"crypto/aes"
	"errors"
	"fmt"
	"strings"
)

// Unwrapped is the text inside a file's wrappers, or as much of it as could be
// read. Open goes through it, and repair starts from it.
type Unwrapped struct {
	Text string
	// Damage is the fault in the wrappers, if any. Text is then what lay before it.
	Damage *DamagedError

	layers   []layer
	inner    Spec
	password string
	revealed bool // Text is a Beasty file with its payload decrypted
}

// Unwrap takes every wrapper off data, reading on past damage where it can.
// Damage is not an error here; its other errors are those of Open.
func Unwrap(ctx context.Context, data []byte, opts Options) (*Unwrapped, error) {
	named, inner, err := splitStack(opts.Stack)
	if err != nil {
		return nil, err
	}
	u := &Unwrapped{inner: inner, password: opts.Password}
	for i, spec := range named {
		data, err = u.peelNamed(ctx, data, spec, named[i+1:])
		if err != nil {
			return nil, err
		}
	}
	for len(data) > 0 && !startsAsText(data) && err == nil {
		data, err = u.peelRecognised(ctx, data)
	}
	switch {
	case len(data) > MaxSize:
		return nil, errTooLarge
	case errors.Is(err, errNoLayer):
		err = u.explain(data)
	case err == nil && len(data) == 0 && u.Damage == nil:
		u.Damage = &DamagedError{Layer: "save", Cause: Empty, NoFormat: true}
	case err == nil:
		u.Text = asString(data)
	}
	nothingFitted := len(u.layers) == 0 && u.Text == ""
	if len(opts.Stack) > 0 && (nothingFitted || errors.Is(err, ErrUnknownFormat)) {
		return nil, fmt.Errorf("%w: what they hold is not JSON", ErrStackMismatch)
	}
	if err != nil {
		return nil, err
	}
	return u, ctx.Err()
}

var errNoLayer = errors.New("no layer recognised")

func (u *Unwrapped) peelNamed(ctx context.Context, data []byte, spec Spec, below []Spec) ([]byte, error) {
	if u.Damage != nil && len(data) == 0 {
		return nil, nil
	}
	if spec.Kind != "utf-16" && len(u.layers) == 0 && fitsUTF16(data) &&
		(spec.Kind == "prefix" || spec.Kind == "base64") {
		// A text export that an editor saved again as UTF-16.
		var err error
		data, err = u.peel(ctx, kindNamed("utf-16"), input{data: data})
		if err != nil {
			return nil, err
		}
	}
	err := ErrStackMismatch
	if fitsNamed(spec, headOf(data)) {
		accepts := recognised
		if len(below) > 0 {
			accepts = func(head []byte) bool { return fitsNamed(below[0], head) }
		}
		data, err = u.peel(ctx, kindNamed(spec.Kind), input{data: data, spec: spec, accepts: accepts})
	}
	if errors.Is(err, ErrStackMismatch) {
		if u.Damage != nil && len(u.layers) > 1 {
			return nil, nil // the file is the profile's, and too little of it is left
		}
		return nil, fmt.Errorf("%w: it has no matching %s layer", err, spec.Kind)
	}
	return data, err
}

// fitsNamed is more lenient than recognition, because the layers below may be the profile's own.
func fitsNamed(spec Spec, head []byte) bool {
	switch spec.Kind {
	case "base64", "lz-string":
		b := readBase64(head, spec)
		return len(b.content) > 0 && (b.stray < 0 || b.stray > 32)
	case "deflate":
		content, _ := peek(head, readDeflate)
		return len(content) > 0
	case "rpgmaker-mz":
		raw, _ := narrow(head)
		return fitsZlib(raw)
	}
	fits := kindNamed(spec.Kind).fits
	return fits == nil || fits(head)
}

func (u *Unwrapped) peelRecognised(ctx context.Context, data []byte) ([]byte, error) {
	in := input{data: data, accepts: recognised}
	k, known := recogniseLayer(data)
	if k.marked {
		return u.peel(ctx, k, in)
	}
	// Easy Save 3 has no mark, and its random IV can pass for one: it is noise that
	// the password opens, or else noise in whole blocks that is nothing known.
	content, err := u.peel(ctx, kindNamed(kindES3), in)
	if known && err != nil && foreignFormat(data) == nil {
		return u.peel(ctx, k, in)
	}
	locked := errors.Is(err, ErrPasswordNeeded) || errors.Is(err, ErrWrongPassword)
	if errors.Is(err, ErrStackMismatch) || locked && (len(data)%aes.BlockSize != 0 || foreignFormat(data) != nil) {
		return data, errNoLayer
	}
	return content, err
}

// peel takes one layer off and records it, with its damage.
func (u *Unwrapped) peel(ctx context.Context, k layerKind, in input) ([]byte, error) {
	if len(in.data) > MaxSize {
		return nil, errTooLarge
	}
	in.password = u.password
	in.outer = len(u.layers) == 0
	found, content, err := k.open(ctx, in)
	fault, damaged := errors.AsType[*DamagedError](err)
	if err != nil && !damaged {
		return nil, err
	}
	if len(u.layers) == MaxLayers {
		return nil, fmt.Errorf("%w: it has more than %d wrappers", ErrLimit, MaxLayers)
	}
	if unknown := otherForm(k.name, in.data, fault); unknown != nil && u.Damage == nil {
		return nil, u.Unknown(unknown.Name, unknown.Advice)
	}
	if damaged {
		// Zeros decode to wrong but plausible text, so read only what precedes them.
		at := zeroRun(in.data)
		if len(in.data)-at >= 4 && k.name != "utf-16" && (fault.Cause != StrayBytes || at <= fault.Offset) {
			in.data = in.data[:at]
			_, content, _ = k.open(ctx, in)
			fault = damage(ZeroFilled, at)
		}
		fault.Layer = found.label
		// Bytes that seemed to follow a layer were inside it, if its content is not whole.
		if u.Damage == nil || u.Damage.Cause == StrayBytes {
			u.Damage = fault
		}
	}
	found.spec.Kind = k.name
	u.layers = append(u.layers, found)
	return content, ctx.Err()
}

// explain accounts for content that is neither a layer nor a document.
func (u *Unwrapped) explain(data []byte) error {
	unknown := foreignFormat(data)
	rest := bytes.TrimLeft(data, "\x00")
	switch {
	case unknown != nil:
	case u.Damage != nil:
		return nil
	case len(bytes.Trim(bytes.TrimPrefix(data, []byte(bom)), spaces)) == 0:
		u.Damage = &DamagedError{Layer: "save", Cause: Empty, NoFormat: true}
		return nil
	case len(rest) == 0 ||
		len(data)-len(rest) >= 16 && isText(headOf(rest)) && bytes.Contains(headOf(rest), []byte(`":`)):
		u.Text = asString(data)
		u.Damage = &DamagedError{Layer: "save", Cause: ZeroFilled, NoFormat: true}
		return nil
	case isNoise(data):
		unknown = &UnknownFormatError{Advice: "It looks encrypted or compressed. If it has a password, give that"}
	case isText(headOf(data)):
		unknown = &UnknownFormatError{Advice: adviceText}
	default:
		unknown = &UnknownFormatError{Advice: "Look for an editor made for this game"}
	}
	unknown.Inside = strings.Join(labels(u.layers), separator)
	return unknown
}

// Unknown returns the error for content that is of a format that Savewright does not open. The name may be empty.
func (u *Unwrapped) Unknown(name, advice string) error {
	return &UnknownFormatError{Name: name, Advice: advice, Inside: strings.Join(labels(u.layers), separator)}
}

const separator = " › "

func labels(layers []layer) (names []string) {
	for _, l := range layers {
		names = append(names, l.label)
	}
	return names
}
