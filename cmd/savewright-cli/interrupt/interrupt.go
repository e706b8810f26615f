// Package interrupt turns Ctrl-C and SIGTERM into a cancelled context.
//
// Listening for signals starts three threads, which is a twentieth of a small save's migration. As a package with
// few imports, this one starts early, and has that done on another core while the larger libraries start.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// Context returns the context that the first signal cancels. A second signal ends the program at once.
var Context = sync.OnceValue(func() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
})

func init() { go Context() }
