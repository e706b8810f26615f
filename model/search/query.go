package search

import (
	"context"
	"errors"
	"fmt"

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
// The gjson library reads only strict JSON, takes the first of duplicated keys and compares numbers as float64, so
// the query is run on the document itself. It differs from gjson where that would mislead: it takes the last
// duplicate, goes through JSON in strings, compares numbers exactly, finds null with ==null, holds values of
// different kinds to be unequal, and refuses a malformed query. @pretty and @ugly change nothing.
func Query(ctx context.Context, root doc.Value, text string) (Result, error) {
	if len(text) > maxQueryLength {
		return Result{}, fmt.Errorf("%w: it is longer than %d bytes", ErrBadQuery, maxQueryLength)
	}
	q, err := parseQuery(text)
	if err != nil {
		return Result{}, fmt.Errorf("%w: %w", ErrBadQuery, err)
	}
	e := evaluator{ctx: ctx, limit: spareResult + resultGrowth*root.Size()}
	result := e.query(q, Result{value: root, place: &place{}})
	if err := errors.Join(e.err, ctx.Err()); err != nil {
		return Result{}, err
	}
	return result, nil
}

type evaluator struct {
	ctx   context.Context
	limit int
	steps int
	err   error
}

func (e *evaluator) stopped() bool {
	if e.steps++; e.err == nil && e.steps%1024 == 0 {
		e.err = e.ctx.Err()
	}
	return e.err != nil
}

func (e *evaluator) checkSize(size int) {
	if size > e.limit && e.err == nil {
		e.err = fmt.Errorf("the result would be more than %d times as large as the save; narrow the query", resultGrowth)
	}
}

func (e *evaluator) query(q query, r Result) Result {
	for _, steps := range q {
		r = e.stage(steps, r)
	}
	return r
}

func (e *evaluator) stage(steps stage, r Result) Result {
	if e.checkSize(r.size()); e.stopped() || !r.Exists() {
		return Result{}
	}
	if len(steps) == 0 {
		return r
	}
	s, rest := &steps[0], steps[1:]
	switch s.kind {
	case literalStep:
		return e.stage(rest, Result{value: s.literal})
	case modifierStep:
		return e.stage(rest, e.modify(s, r))
	case listStep, objectStep:
		return e.stage(rest, e.multipath(s, r))
	}
	switch r = r.opened(); {
	case s.kind == nameStep || s.kind == eachStep && r.kind() == doc.Object:
		return e.stage(rest, r.get(s.name))
	case s.kind == wildcardStep && r.kind() == doc.Object:
		return e.firstMember(s.text, rest, r)
	case s.kind == wildcardStep || r.kind() != doc.Array:
		return Result{}
	case s.kind == eachStep && len(rest) == 0:
		return Result{value: doc.Int(int64(r.count()))}
	}
	return e.filter(s, rest, r)
}

func (e *evaluator) firstMember(wildcard string, rest stage, object Result) Result {
	for key, member := range object.entries {
		if matchesWildcard(key, wildcard) {
			if found := e.stage(rest, member); found.Exists() || e.err != nil {
				return found
			}
		}
	}
	return Result{}
}

// filter takes the rest of a stage through the items of a list that meet the step's condition, if it has one.
func (e *evaluator) filter(s *step, rest stage, list Result) Result {
	var found []Result
	size := 0
	for _, item := range list.entries {
		if e.checkSize(size); e.stopped() {
			break
		}
		if s.condition != nil && !s.condition.holds(e.query(s.condition.subject, item)) {
			continue
		}
		if item = e.stage(rest, item); s.kind == firstStep {
			return item
		} else if item.Exists() {
			found, size = append(found, item), size+item.size()
		}
	}
	if s.kind == firstStep {
		return Result{}
	}
	return listOf(found)
}

func (e *evaluator) multipath(s *step, r Result) Result {
	var items []Result
	keys := []string{}
	for i, part := range s.parts {
		if item := e.query(part, r); item.Exists() {
			items, keys = append(items, item), append(keys, s.keys[i])
		}
	}
	if s.kind == listStep {
		return listOf(items)
	}
	return build(items, keys)
}
