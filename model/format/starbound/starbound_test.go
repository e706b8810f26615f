package starbound_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/format/starbound"
	"github.com/savewright/savewright/model/format/wire/wiretest"
	"github.com/savewright/savewright/model/wrap"
)

var codec = starbound.Codec{}

const (
	head = "SBVJ01\x04Demo\x01\x00\x00\x00\x1e"
	save = head + "\x07\x05" +
		"\x04gold\x04\x82\x58" +
		"\x04debt\x04\x05" +
		"\x02hp\x02\x3f\xf8\x00\x00\x00\x00\x00\x00" +
		"\x04name\x05\x04Zoë" +
		"\x03bag\x06\x03\x01\x03\x01\x07\x00"
)

func TestEveryTypeIsRead(t *testing.T) {
	f := formattest.RoundTrip(t, []byte(save), format.Options{}, "Starbound SBVJ01")
	const want = `{"id":"Demo","version":30,"content":{"gold":172,"debt":-3,"hp":1.5,"name":"Zoë","bag":[null,` +
		`true,{}]}}`
	if got := f.Doc.Root.Compact(); got != want {
		t.Errorf("got %s", got)
	}
	enginetest.Conform(t, codec, save, enginetest.Options{})
	enginetest.Conform(t, codec, "SBVJ01\x04Demo\x00\x06\x01\x04\x00", enginetest.Options{})
}

func TestRealSavesHoldTheirProbes(t *testing.T) {
	wiretest.EachSample(t, "starbound", func(t *testing.T, _ string, data []byte, probes []wiretest.Probe) {
		f := enginetest.Open(t, codec, string(data))
		for _, p := range probes {
			p.Where = "content › " + p.Where
			p.Check(t, f.Doc)
		}
		enginetest.Conform(t, codec, string(data), enginetest.Options{})
		anew, err := enginetest.Open(t, codec, head+"\x01").Encode(f.Doc.Root)
		if err != nil || anew != string(data) {
			t.Errorf("written from its values alone, it differs: %v", err)
		}
	})
}

func TestAnEditChangesOnlyItsBytesAndKeepsTheTail(t *testing.T) {
	const tail = "\x00\x00\x00\x01\x00"
	for _, c := range []struct{ path, value, old, want string }{
		{"content.gold", "0", "\x04\x82\x58", "\x04\x00"},
		{"content.gold", "-9223372036854775808", "\x82\x58", "\x81" + strings.Repeat("\xff", 8) + "\x7f"},
		{"content.hp", "2", "\x3f\xf8", "\x40\x00"},
		{"content.name", `"` + strings.Repeat("a", 128) + `"`, "\x04Zoë", "\x81\x00" + strings.Repeat("a", 128)},
		{"content.debt", "[1]", "\x04\x05\x02hp", "\x06\x01\x04\x02\x02hp"},
	} {
		got, err := wiretest.Edit(t, codec, save+tail, c.path, c.value)
		if want := strings.Replace(save, c.old, c.want, 1) + tail; err != nil || got != want {
			t.Errorf("%s = %s gives %q, %v", c.path, c.value, got, err)
		}
	}
}

func TestWhatDoesNotFitIsRefusedWithItsPath(t *testing.T) {
	for _, c := range []struct{ path, value string }{
		{"content.gold", "9223372036854775808"},
		{"content.gold", "0.5"},
		{"content.new", "9223372036854775808"},
		{"content.hp", "1e999"},
		{"version", "-1"},
		{"id", "1"},
	} {
		_, err := wiretest.Edit(t, codec, save, c.path, c.value)
		if at, ok := errors.AsType[*doc.PathError](err); !ok || at.Path.String() != c.path {
			t.Errorf("%s = %s: %v", c.path, c.value, err)
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	huge := strings.Repeat("\xff", 8) + "\x7f"
	for _, content := range []string{"\x08", "\x05" + huge, "\x06" + huge + "\x01", "\x04\xff\xff" + huge} {
		_, err := format.Open(
			t.Context(), []byte(head+content), format.Options{},
		)
		if !errors.Is(err, wrap.ErrDamaged) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func FuzzCodec(f *testing.F) { enginetest.Fuzz(f, codec, save, save+"tail", "SBVJ01\x00\x00\x01") }
