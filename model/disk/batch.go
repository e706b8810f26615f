package disk

import (
	"context"
	"crypto/rand"
)

type batchKey struct{}

// InBatch returns a context whose writes all belong to one new batch, as Backup.Batch records.
func InBatch(ctx context.Context) context.Context {
	return context.WithValue(ctx, batchKey{}, rand.Text())
}

func batchOf(ctx context.Context) string {
	batch, _ := ctx.Value(batchKey{}).(string)
	return batch
}
