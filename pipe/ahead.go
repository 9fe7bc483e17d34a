package pipe

import (
	"context"

	"life/internal/ordered"
)

// Ahead makes the next frames of a stream on another core, while the caller works
// on this one. It gets only one large frame ahead, but many small ones.
// Like [Parallel], it leaves behind a source that is waiting for input.
func Ahead(ctx context.Context, in Stream) Stream { return ordered.Ahead(ctx, in, isLarge) }
