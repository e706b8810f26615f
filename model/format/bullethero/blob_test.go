package bullethero_test

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/bullethero"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/wrap"
)

const payload = "\x05\x00\x00\x00Level\x01\x00\x00\x00\x03\x00\x00\x00abc"

func blobOf(payload string) string {
	digest := xxhash.NewWithSeed(1)
	_, _ = digest.WriteString(payload)
	header := binary.LittleEndian.AppendUint64([]byte("BHBO\x01\x00\x01\x00"), uint64(len(payload)))
	return string(binary.LittleEndian.AppendUint64(header, digest.Sum64())) + payload
}

func TestABlobShowsItsDomainAndCannotBeChanged(t *testing.T) {
	f := formattest.MustOpen(t, []byte(blobOf(payload)), format.Options{})
	if got := f.Doc.Root.Compact(); got != `{"generation":1,"Level":"3 unread bytes, xxHash64 44bc2cf5ad770999"}` {
		t.Errorf("got %s", got)
	}
	_, err := f.Seal(formattest.Set(t, f.Doc, "generation", "2"))
	if !errors.Is(err, wrap.ErrCannotHold) || !strings.Contains(err.Error(), "schema") {
		t.Errorf("got %v", err)
	}
	enginetest.Conform(t, bullethero.Codec{}, blobOf(payload), enginetest.Options{})
}

func TestTheHeaderIsChecked(t *testing.T) {
	whole := blobOf(payload)
	changed := strings.Replace(whole, "abc", "abd", 1)
	for src, want := range map[string]error{
		changed:                            wrap.ErrDamaged,
		changed[:6] + "\x00" + changed[7:]: nil, // no hash is asked for
		whole + "x":                        wrap.ErrDamaged,
		blobOf(payload + "x"):              wrap.ErrDamaged,
		"BHBO\x02" + whole[5:]:             wrap.ErrTooNew,
	} {
		if _, err := format.Open(t.Context(), []byte(src), format.Options{}); !errors.Is(err, want) {
			t.Errorf("%q: %v", src, err)
		}
	}
}

func FuzzCodec(f *testing.F) {
	whole := blobOf(payload)
	enginetest.Fuzz(f, bullethero.Codec{}, whole, whole[:6]+"\x00"+whole[7:])
}
