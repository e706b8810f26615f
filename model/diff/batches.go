package diff

import (
	"runtime"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/parallel"
)

// What one batch holds at most. Its nodes wait in memory until those before them have been visited.
const (
	batchRows  = 256
	batchBytes = 128 << 10
)

func (r *row) size() int { return r.old.Value.Size() + r.current.Value.Size() }

// isPlain reports whether nothing can lie below the row, not even JSON in a string.
func (r *row) isPlain() bool { return max(r.old.Value.Kind(), r.current.Value.Kind()) < doc.String }

// batches walks the rows of a level with many changes on all cores, and visits their nodes in order.
// See BenchmarkCounts/entities/renamed.
type batches struct {
	walker
	level   *level
	rows    []row
	size    int
	running []*parallel.Task[[]*Node]
}

// suits leaves out a large row, which may have batches of its own, and starts no batch for plain values.
func (b *batches) suits(r *row) bool {
	if r.size() >= batchBytes {
		return false
	}
	started := len(b.rows)+len(b.running) > 0
	return started || !r.isPlain()
}

func (b *batches) add(r *row) (more bool) {
	if b.rows == nil {
		b.rows = make([]row, 0, batchRows)
	}
	b.rows = append(b.rows, *r)
	b.size += r.size()
	if len(b.rows) < batchRows && b.size < batchBytes {
		return true
	}
	b.start()
	return b.visitAllBut(4 * runtime.GOMAXPROCS(0))
}

func (b *batches) finish() (more bool) {
	if b.rows != nil {
		b.start()
	}
	return b.visitAllBut(0)
}

func (b *batches) start() {
	own := b.walker
	l := *b.level
	rows := b.rows
	b.rows = nil
	b.size = 0
	b.running = append(b.running, parallel.Start(func() []*Node {
		nodes := make([]*Node, 0, 2*len(rows))
		own.spare = nil
		own.visit = func(n *Node) bool {
			nodes = append(nodes, n)
			return true
		}
		for i := range rows {
			own.pair(&l, &rows[i]) // this uses none of the level's readers, which are for one goroutine
		}
		return nodes
	}))
}

func (b *batches) visitAllBut(ahead int) (more bool) {
	for ; len(b.running) > ahead; b.running = b.running[1:] {
		nodes := b.running[0].Wait()
		if b.ctx.Err() != nil { // then the batch may have gaps
			return false
		}
		for _, n := range nodes {
			if !b.visit(n) {
				return false
			}
		}
	}
	return true
}
