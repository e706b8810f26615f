package wrap

import (
	"bytes"
	"io"
	"testing"
)

func FuzzFastLZ(f *testing.F) {
	f.Add(bytes.Repeat([]byte(`{"gold":120,"bag":[1,2,3]},`), 800))
	f.Fuzz(func(t *testing.T, block []byte) {
		r, _ := readFastLZ(bytes.NewReader(compressFastLZ(block)))
		got, err := io.ReadAll(r)
		if err != nil || len(got) != max(len(block), fastLZMinBlock) || !bytes.HasPrefix(got, block) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
