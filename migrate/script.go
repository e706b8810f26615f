package migrate

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/sandbox"
	"github.com/savewright/savewright/model/cursor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// script is one run of a profile's functions over a document.
type script struct {
	*sandbox.Sandbox
	codec
	profile  *Profile
	readOnly bool
	recorder recorder
	printed  printed
	added    *addedDefaults // in a step
	envelope *envelope      // the one that the script is at, if any

	// These are set only while checks run.
	problems *[]note.Problem
	check    starlark.Callable
	watch    *watch // optional

	target   func(domain string) (starlark.Value, error) // in a step, check or fix
	origin   func() starlark.Value                       // in a step
	fileName string                                      // in recognise
	slot     doc.Path                                    // in recognise, of a save in a shared store

	handles slab[handle]
	methods slab[method]

	current    call   // verbs do not nest, so one serves them all
	last       handle // the one used most recently, which an error probably concerns
	lastPath   *parsedPath
	unrenamed  atomic.Bool // a move has matches that renaming did not serve
	converting bool        // inside convert's function, which must not use handles
	trials     sync.Map    // of a trial to its outcome; see wipes
}

const scriptKey = "script"

// runScript calls run with a new script. Like sandbox.Run, it may start run over.
func runScript[T any](ctx context.Context, p *Profile, saveSize int, run func(*script) (T, error)) (T, error) {
	return sandbox.Run(ctx, saveSize, func(box *sandbox.Sandbox) (T, error) {
		s := &script{Sandbox: box, codec: codec{box: box}, profile: p}
		s.javaScript = p != nil && p.javaScript
		box.Print = s.printed.add
		box.SetLocal(codecKey, &s.codec)
		box.SetLocal(scriptKey, s)
		return run(s)
	})
}

func scriptOf(thread *starlark.Thread) *script { return thread.Local(scriptKey).(*script) }

// setTarget gives target() its answers. Without an argument, that asks about the script's own domain.
func (s *script) setTarget(target Target, own *Domain) {
	s.target = func(name string) (starlark.Value, error) {
		asked := own
		if name != "" {
			asked = s.profile.Domain(name)
		}
		switch {
		case asked == nil:
			return nil, fmt.Errorf("target: there is no domain %q", name)
		case target.For(asked) == noGeneration:
			return starlark.None, nil
		}
		return asked.scriptGeneration(asked.Label(target.For(asked))), nil
	}
}

// reader returns a script for functions that look at a step's work. Its errors name no place in the save.
func (s *script) reader() *script {
	return &script{Sandbox: s.Sandbox, codec: codec{box: s.Sandbox}, readOnly: true, envelope: s.envelope}
}

func (s *script) handleOn(d doc.Document) *handle {
	return &handle{scope: &scope{script: s, isPayload: true}, cursor: cursor.Root(s.Context(), d)}
}

// failure names the profile's line and the place in the save. Where the error has no path of its own,
// that is the last one that the script used.
func (s *script) failure(doing, where string, path doc.Path, err error) error {
	if err := s.Context().Err(); err != nil {
		return err
	}
	if s.last.cursor != nil {
		path, _ = s.last.cursor.Path()
		path = path.Join(s.lastPath.path...)
	}
	return scriptError(doing, where, path, err)
}
