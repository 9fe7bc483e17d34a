package cli

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine"
	"life/engine/cells"
	"life/pipe/transform"
)

type edit = func(*transform.Editor, engine.Frame) (engine.Frame, error)

// An operation is one use of a flag. Kong keeps no order among different flags,
// so it notes how many words of the command line were left.
type operation struct {
	apply     edit
	wordsLeft int
}

// operations are the uses of one flag.
type operations []operation

func (o *operations) add(ctx *kong.DecodeContext, apply edit) {
	*o = append(*o, operation{apply, ctx.Scan.Len()})
}

// with binds the argument of an operation.
func with[T any](apply func(*transform.Editor, engine.Frame, T) (engine.Frame, error), argument T) edit {
	return func(e *transform.Editor, f engine.Frame) (engine.Frame, error) { return apply(e, f, argument) }
}

func (o *operations) Decode(ctx *kong.DecodeContext) error {
	shape := ctx.Value.Flag.PlaceHolder
	text, err := word(ctx, shape)
	if err != nil {
		return err
	}
	if ctx.Value.Name == "set" {
		apply, err := parseSetting(text)
		o.add(ctx, apply)
		return err
	}
	n, err := parseNumbers(text, shape)
	if err != nil {
		return err
	}
	switch first := (cells.Point{X: n[0], Y: n[1]}); ctx.Value.Name {
	case "move":
		o.add(ctx, with((*transform.Editor).Move, first))
	case "at":
		o.add(ctx, with((*transform.Editor).At, first))
	case "crop":
		o.add(ctx, with((*transform.Editor).Crop, cells.Box(n[0], n[1], n[2], n[3])))
	case "erase":
		o.add(ctx, with((*transform.Editor).Erase, cells.Box(n[0], n[1], n[2], n[3])))
	default:
		if cells.Box(0, 0, n[0], n[1]).Exceeds(transform.MaxCopies) {
			return fmt.Errorf("%d by %d copies are past the limit of %d", n[0], n[1], transform.MaxCopies)
		}
		o.add(ctx, func(e *transform.Editor, f engine.Frame) (engine.Frame, error) {
			return e.Tile(f, first, cells.Point{X: n[2], Y: n[3]})
		})
	}
	return nil
}

func parseSetting(text string) (edit, error) {
	key, value, hasValue := strings.Cut(text, "=")
	var set func(*engine.Frame)
	key = strings.ToLower(key)
	switch {
	case !hasValue:
	case key == "gen":
		generation, err := parseBetween(cmp.Or(value, "0"), "gen", 0, math.MaxInt64)
		if err != nil {
			return nil, err
		}
		set = func(f *engine.Frame) { f.Generation = generation }
	case key == "name":
		set = func(f *engine.Frame) { f.Name = strings.TrimSpace(value) }
	case key == "author":
		set = func(f *engine.Frame) { f.Author = strings.TrimSpace(value) }
	case key == "comment":
		lines := strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
		set = func(f *engine.Frame) { f.Comments = lines }
	}
	if set == nil {
		return nil, fmt.Errorf("expected gen=, name=, author= or comment= and a value, not %q", text)
	}
	return func(_ *transform.Editor, f engine.Frame) (engine.Frame, error) {
		set(&f)
		return f, nil
	}, nil
}

// bareOperations are the uses of a flag that takes no value.
type bareOperations struct{ operations }

func (bareOperations) IsBool() bool { return true }

func (o *bareOperations) Decode(ctx *kong.DecodeContext) error {
	if ctx.Value.Name == "plane" {
		o.add(ctx, (*transform.Editor).Plane)
	} else {
		o.add(ctx, (*transform.Editor).Canonical)
	}
	return nil
}

type (
	angles  struct{}
	mirrors struct{}
)

func (angles) words() []string  { return []string{"90", "180", "270"} }
func (mirrors) words() []string { return []string{"horizontal", "vertical", "diagonal"} }

// A turnValue is the uses of a flag that takes one of some words for an orientation.
type turnValue[List interface{ words() []string }] struct{ operations }

func (turnValue[List]) choices() []string { return choice[List]("").choices() }

func (v *turnValue[List]) Decode(ctx *kong.DecodeContext) error {
	var chosen choice[List]
	err := chosen.Decode(ctx)
	v.add(ctx, with((*transform.Editor).Turn, map[string]cells.Orientation{
		"90": transform.Quarter, "180": transform.Half, "270": transform.ThreeQuarters,
		"horizontal": cells.FlipX, "vertical": cells.FlipY, "diagonal": cells.Transpose,
	}[string(chosen)]))
	return err
}
