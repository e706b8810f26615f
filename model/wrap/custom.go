package wrap

import (
	"bytes"
	"context"
	"crypto/subtle"
	"strings"

	"github.com/savewright/savewright/model/wrap/blob"
)

// The layers in this file leave no mark of their own, so only a profile can name them.

func openPrefix(_ context.Context, in input) (layer, []byte, error) {
	content, ok := bytes.CutPrefix(in.data, []byte(in.spec.Text))
	if !ok {
		before, _, _ := margins(blob.Head(in.data))
		content, ok = bytes.CutPrefix(in.data[len(before):], []byte(in.spec.Text))
	}
	if !ok {
		return layer{}, nil, ErrStackMismatch
	}
	return layer{
		spec:  in.spec,
		label: "prefix",
		wrap:  between(string(in.data[:len(in.data)-len(content)]), "", nil),
	}, content, nil
}

func openSuffix(_ context.Context, in input) (layer, []byte, error) {
	content, ok := bytes.CutSuffix(in.data, []byte(in.spec.Text))
	if !ok {
		content, ok = bytes.CutSuffix(bytes.TrimRight(in.data, blob.Spaces), []byte(in.spec.Text))
	}
	found := layer{spec: in.spec, label: "suffix", wrap: between("", in.spec.Text, nil)}
	switch {
	case ok:
		found.wrap = between("", string(in.data[len(content):]), nil)
		return found, content, nil
	case in.outer:
		return layer{}, nil, ErrStackMismatch
	}
	return found, in.data, Damage(CutShort, len(in.data))
}

func openSubstitute(_ context.Context, in input) (layer, []byte, error) {
	var reading, writing []string
	for _, pair := range in.spec.Pairs {
		reading = append(reading, pair[0], pair[1])
		writing = append(writing, pair[1], pair[0])
	}
	replace := func(pairs []string, text []byte) []byte {
		return blob.Bytes(strings.NewReplacer(pairs...).Replace(blob.String(text)))
	}
	if !in.accepts(replace(reading, blob.Head(in.data))) {
		return layer{}, nil, ErrStackMismatch
	}
	size := len(in.data)
	for _, pair := range in.spec.Pairs {
		if growth := len(pair[1]) - len(pair[0]); growth > 0 {
			size += growth * bytes.Count(in.data, []byte(pair[0]))
		}
	}
	if size > MaxSize {
		return layer{}, nil, errTooLarge
	}
	encode := whole(func(text []byte) ([]byte, error) { return replace(writing, text), nil })
	return layer{spec: in.spec, label: "substitution", wrap: encode}, replace(reading, in.data), nil
}

func openXOR(_ context.Context, in input) (layer, []byte, error) {
	pad := bytes.Repeat(in.spec.Key, blob.HeadSize/len(in.spec.Key)+1)
	xor := func(data []byte) []byte {
		out := make([]byte, len(data))
		for at := 0; at < len(data); {
			at += subtle.XORBytes(out[at:], data[at:], pad)
		}
		return out
	}
	if !in.accepts(xor(blob.Head(in.data))) {
		return layer{}, nil, ErrStackMismatch
	}
	found := layer{spec: in.spec, label: "XOR", wrap: whole(func(content []byte) ([]byte, error) {
		return xor(content), nil
	})}
	content := xor(in.data)
	if isXORByCharacter(in.data, content, in.spec.Key) {
		return layer{}, nil, &UnknownFormatError{
			Name:   "JSON under an XOR of characters",
			Advice: "The xor layer works on bytes, which is the same only while all of the save is ASCII",
		}
	}
	return found, content, nil
}
