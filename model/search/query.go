package search

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/savewright/savewright/model/doc"
)

// A query's length bounds how deep it can nest, and a result's size how much it can repeat.
const (
	maxQueryLength = 2000
	spareResult    = 16 << 20
	resultGrowth   = 4
)

// ErrBadQuery is the cause when a query cannot be read.
var ErrBadQuery = errors.New("this is not a query")

// Query answers a query in gjson's syntax, such as entities.#(hp<0)#.id. The empty query is the root.
//
// gjson runs it on a view of the document, which is strict JSON. So it reads almost-JSON, takes the last of duplicated
// keys and goes through JSON in strings. Numbers are compared exactly, ==null finds null, values of different kinds
// are unequal, and a malformed query is refused. @pretty and @ugly change nothing.
func Query(ctx context.Context, root doc.Value, text string) (Result, error) {
	if len(text) > maxQueryLength {
		return Result{}, fmt.Errorf("%w: it is longer than %d bytes", ErrBadQuery, maxQueryLength)
	}
	r := &run{ctx: ctx, view: &view{ctx: ctx}, typed: hasTypes(root)}
	defer r.removeHooks()
	stages, err := r.prepare(text)
	if err != nil {
		return Result{}, fmt.Errorf("%w: %w", ErrBadQuery, err)
	}
	if !root.Exists() {
		return Result{}, nil
	}
	json := r.view.add(root, noParent)
	r.limit = spareResult + resultGrowth*(root.Size()+len(json))
	result := r.view.result(stages.get(json))
	r.spent = 0 // the view's copies are done with; what counts now is the values themselves
	r.spend(result.size())
	if r.stopped() {
		return Result{}, r.err
	}
	return result, nil
}

// stages are the parts of a query between its bars, as gjson paths. gjson itself misses a bar in places, such as after
// a filter with no match.
type stages []string

func (s stages) get(json string) string {
	for _, path := range s {
		if json == "" {
			break
		}
		json = gjson.Get(json, path).Raw
	}
	return json
}

// run is one query on its way through gjson.
type run struct {
	ctx          context.Context
	view         *view
	typed        bool
	hookNames    []string
	spent, limit int // bytes that the query has built, and may build
	err          error
}

func (r *run) stopped() bool {
	if r.err == nil {
		r.err = r.ctx.Err()
	}
	return r.err != nil
}

func (r *run) spend(size int) {
	r.spent += size
	if r.spent > r.limit && r.err == nil {
		const format = "the result would be more than %d times as large as the save; narrow the query"
		r.err = fmt.Errorf(format, resultGrowth)
	}
}

// A hook is a step of a query at which gjson calls us back, with some of the view. The empty text is no match.
type hook func(json string) string

const hookModifier = "savewright"

// gjson's modifiers are global, so one serves all running queries, and its argument names the hook.
var (
	hooks       sync.Map
	hooksMade   atomic.Uint64
	addModifier = sync.OnceFunc(func() {
		gjson.AddModifier(hookModifier, func(json, name string) string {
			if h, ok := hooks.Load(name); ok {
				return h.(hook)(json)
			}
			return ""
		})
	})
)

// step returns the gjson step that calls h. Once the run has stopped it matches nothing, so gjson soon returns.
func (r *run) step(h hook) string {
	addModifier()
	name := strconv.Quote(strconv.FormatUint(hooksMade.Add(1), 10))
	r.hookNames = append(r.hookNames, name)
	hooks.Store(name, hook(func(json string) string {
		if json == "" || r.stopped() {
			return ""
		}
		return h(json)
	}))
	return "@" + hookModifier + ":" + name
}

func (r *run) removeHooks() {
	for _, name := range r.hookNames {
		hooks.Delete(name)
	}
}
