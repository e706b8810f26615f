package gvas_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/gvas"
	"github.com/savewright/savewright/model/format/wire/wiretest"
	"github.com/savewright/savewright/model/wrap"
)

// An edit changes the size in each tag around it.
var options = enginetest.Options{FrameBytes: 24}

// unwrapPalworld does what the game's profile does.
func unwrapPalworld(t *testing.T, data []byte) []byte {
	if string(data[8:11]) != "PlZ" {
		return data
	}
	data = data[12:]
	for !bytes.HasPrefix(data, []byte("GVAS")) {
		var err error
		data, err = wrap.Remove(t.Context(), wrap.Spec{Kind: "zlib"}, data)
		if err != nil {
			t.Fatal(err)
		}
	}
	return data
}

func opaqueValues(d doc.Document, v doc.Value) (count int) {
	for e := range v.Entries {
		count += opaqueValues(d, e.Value)
	}
	if engine.TypeOf(d, v).Opaque {
		count++
	}
	return count
}

func TestRealSaves(t *testing.T) {
	wiretest.EachSample(t, "gvas", func(t *testing.T, name string, data []byte, probes []wiretest.Probe) {
		if strings.Contains(name, "oodle") {
			return
		}
		src := string(unwrapPalworld(t, data))
		f := enginetest.Open(t, gvas.Codec{}, src)
		for _, probe := range probes {
			probe.Where = strings.Replace(probe.Where, "function name", "Function", 1)
			if !strings.HasPrefix(probe.Where, "header") {
				probe.Check(t, f.Doc)
			}
		}
		if count := opaqueValues(f.Doc, f.Doc.Root); count > 0 {
			t.Errorf("%d values are opaque", count)
		}
		enginetest.Conform(t, gvas.Codec{}, src, options)
		rebuild(t, f, src)
	})
}

// rebuild writes every value into a save that has none, so that nothing can be copied and types must say it all.
func rebuild(t *testing.T, f *engine.File, src string) {
	nothing, _ := doc.ParseJSON("{}")
	empty, err := f.Encode(nothing)
	if err != nil {
		t.Fatal(err)
	}
	rebuilt, err := enginetest.Open(t, gvas.Codec{}, empty).Encode(f.Doc.Root)
	if err != nil {
		t.Fatal(err)
	}
	if !doc.SameBytes(enginetest.Open(t, gvas.Codec{}, rebuilt).Doc.Root, f.Doc.Root) {
		t.Error("rebuilt from its values, the save reads differently")
	}
	// Property GUIDs, and the longer spelling of an empty string, are not in the document.
	if len(rebuilt) > len(src) || len(rebuilt) == len(src) && rebuilt != src {
		t.Error("rebuilt from its values, the save has other bytes")
	}
	t.Logf("%d bytes fewer", len(src)-len(rebuilt))
}
