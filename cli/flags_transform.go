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

// An edit changes one frame.
type edit = func(*transform.Editor, engine.Frame) (engine.Frame, error)

// An operation is one use of a flag. Kong keeps no order among different flags,
// so each use notes how many words of the command line came after it.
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
	var apply edit
	if ctx.Value.Name == "set" {
		apply, err = parseSetting(text)
	} else {
		apply, err = parseGeometry(ctx.Value.Name, text, shape)
	}
	if err != nil {
		return err
	}
	o.add(ctx, apply)
	return nil
}

// parseGeometry reads the value of a flag that takes numbers, which shape names.
func parseGeometry(flag, text, shape string) (edit, error) {
	n, err := parseNumbers(text, shape)
	if err != nil {
		return nil, err
	}
	switch flag {
	case "move":
		return with((*transform.Editor).Move, cells.Point{X: n[0], Y: n[1]}), nil
	case "at":
		return with((*transform.Editor).At, cells.Point{X: n[0], Y: n[1]}), nil
	case "crop":
		return with((*transform.Editor).Crop, cells.Box(n[0], n[1], n[2], n[3])), nil
	case "erase":
		return with((*transform.Editor).Erase, cells.Box(n[0], n[1], n[2], n[3])), nil
	}
	return tiling(cells.Point{X: n[0], Y: n[1]}, cells.Point{X: n[2], Y: n[3]})
}

func tiling(copies, spacing cells.Point) (edit, error) {
	if cells.Box(0, 0, copies.X, copies.Y).Exceeds(transform.MaxCopies) {
		return nil, fmt.Errorf("%d by %d copies are past the limit of %d", copies.X, copies.Y, transform.MaxCopies)
	}
	return func(e *transform.Editor, f engine.Frame) (engine.Frame, error) {
		return e.Tile(f, copies, spacing)
	}, nil
}

// parseSetting reads the value of --set, such as "gen=3".
func parseSetting(text string) (edit, error) {
	malformed := fmt.Errorf("expected gen=, name=, author= or comment= and a value, not %q", text)
	key, value, hasValue := strings.Cut(text, "=")
	if !hasValue {
		return nil, malformed
	}
	var set func(*engine.Frame)
	switch strings.ToLower(key) {
	case "gen":
		generation, err := parseBetween(cmp.Or(value, "0"), "gen", 0, math.MaxInt64)
		if err != nil {
			return nil, err
		}
		set = func(f *engine.Frame) { f.Generation = generation }
	case "name":
		set = func(f *engine.Frame) { f.Name = strings.TrimSpace(value) }
	case "author":
		set = func(f *engine.Frame) { f.Author = strings.TrimSpace(value) }
	case "comment":
		lines := strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
		set = func(f *engine.Frame) { f.Comments = lines }
	default:
		return nil, malformed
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

// orientations has the meaning of each of the angles and mirrors.
var orientations = map[string]cells.Orientation{
	"90":         transform.Quarter,
	"180":        transform.Half,
	"270":        transform.ThreeQuarters,
	"horizontal": cells.FlipX,
	"vertical":   cells.FlipY,
	"diagonal":   cells.Transpose,
}

// A turnValue holds the uses of --rotate or of --flip.
type turnValue[List wordList] struct{ operations }

func (turnValue[List]) choices() []string { return choice[List]("").choices() }

func (v *turnValue[List]) Decode(ctx *kong.DecodeContext) error {
	var chosen choice[List]
	if err := chosen.Decode(ctx); err != nil {
		return err
	}
	v.add(ctx, with((*transform.Editor).Turn, orientations[string(chosen)]))
	return nil
}
