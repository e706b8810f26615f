package doc

// splicer rewrites one text in a single pass. Its edits come in order.
type splicer struct {
	src     string
	out     []byte
	copied  int // src before this offset is in out
	changed bool
}

func (w *walker) newSplicer(src string) splicer {
	t := splicer{src: src}
	if last := len(w.buffers) - 1; last >= 0 {
		t.out = w.buffers[last]
		w.buffers = w.buffers[:last]
	}
	return t
}

// finish returns the edited text, and keeps the splicer's buffer for the next one. See BenchmarkUpdate.
func (w *walker) finish(t *splicer) (text string, changed bool) {
	if t.changed {
		t.replace(len(t.src), len(t.src), "")
		text = string(t.out)
	}
	if cap(t.out) <= 16*runSize {
		w.buffers = append(w.buffers, t.out[:0])
	}
	return text, t.changed && w.err == nil
}

func (t *splicer) replace(start, end int, text string) {
	t.out = append(t.out, t.src[t.copied:start]...)
	t.out = append(t.out, text...)
	t.copied = end
	t.changed = true
}

func (t *splicer) put(start, end int, v Value) {
	t.replace(start, end, "")
	t.out = v.appendTo(t.out)
}
