package engine

import (
	"context"
	"time"

	"life/engine/cells"
	"life/engine/internal/changes"
	"life/engine/internal/hashlife"
	"life/engine/internal/kernel"
	"life/engine/internal/lookup"
	"life/engine/internal/tiles"
)

// A contender is one of the algorithms among which a [plane] chooses. The methods of
// [algorithm], other than Close, need it to hold the pattern.
type contender interface {
	algorithm
	name() Algorithm
	// load gives it the pattern.
	load(set cells.Set, generation int64) error
	// unload tells it that another contender has taken the pattern. It may keep what
	// would speed up its next turn.
	unload()
	// shortestStep returns the fewest generations that it steps efficiently.
	shortestStep() int64
	// tileCount returns about how many tiles its pattern takes, or would take.
	tileCount() float64
}

// newChallengers returns the contenders that may be far faster than tiles, in the
// order in which they get their trials. See [policy].
func newChallengers(with resources, asked Algorithm) []contender {
	return []contender{&hashLifeContender{resources: with, asked: asked}}
}

// A tiled algorithm works only where cells change. It is package tiles or, for a rule
// table, package changes.
type tiled interface {
	algorithm
	Len() int
	Activity() float64
	Summary() cells.Summary
}

// A tilesContender runs a tiled algorithm, and keeps nothing between its turns.
type tilesContender struct {
	resources
	tiled // nil unless it holds the pattern
}

func (c *tilesContender) name() Algorithm     { return Tiles }
func (c *tilesContender) shortestStep() int64 { return 1 }
func (c *tilesContender) tileCount() float64  { return float64(c.Len()) }
func (c *tilesContender) unload()             { c.Close() }

func (c *tilesContender) load(set cells.Set, generation int64) error {
	if !c.limit.Allows(set.FlatSize()) {
		return c.limit.Exceeded()
	}
	loaded, err := c.newTiled(set, generation)
	if err != nil {
		return err
	}
	c.tiled = loaded
	return nil
}

func (c *tilesContender) newTiled(set cells.Set, generation int64) (tiled, error) {
	if lookup.Suits(c.rule) {
		return changes.New(lookup.For(c.rule), c.pool, c.limit, set, cells.Everywhere())
	}
	return tiles.New(kernel.For(c.rule), c.pool, c.limit, set, generation)
}

func (c *tilesContender) Close() {
	if c.tiled != nil {
		c.tiled.Close()
		c.tiled = nil
	}
}

// A hashLifeContender runs HashLife, and keeps what that has learnt for its next turn.
//
// It runs StreamLife too, if that was asked for or its chooser finds that better. The
// policy sees no difference, since StreamLife is of use only where HashLife would keep
// the pattern in any case.
type hashLifeContender struct {
	resources
	*hashlife.Plane // nil until it is first loaded
	asked           Algorithm
	chooser         hashlife.Chooser
}

func (c *hashLifeContender) name() Algorithm {
	if c.asked == StreamLife {
		return StreamLife
	}
	return HashLife
}

func (c *hashLifeContender) shortestStep() int64 { return hashlife.ShortStep }

func (c *hashLifeContender) tileCount() float64 {
	// A tile is smaller than a block, and the tiles beside a change are visited too.
	const tilesPerBlock = 2
	return tilesPerBlock * c.Blocks()
}

func (c *hashLifeContender) load(set cells.Set, generation int64) error {
	if c.Plane == nil {
		newPlane := hashlife.New
		if c.asked == StreamLife {
			newPlane = hashlife.NewLayered
		}
		c.Plane = newPlane(c.kernel(), c.pool, c.limit)
		c.chooser = hashlife.Chooser{}
	}
	return c.Load(set, generation)
}

func (c *hashLifeContender) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	done, err := c.Plane.Advance(ctx, n, deadline)
	if c.asked != Auto {
		return done, err
	}
	if err == nil {
		c.Plane = c.chooser.Choose(c.Plane, done, n-done)
		return done, nil
	}
	// A plane fails only for lack of memory, and the pattern may still fit without layers.
	if plain := c.chooser.DropLayers(c.Plane); plain != c.Plane {
		c.Plane = plain
		return done, nil
	}
	return done, err
}

// unload keeps HashLife's memory only if that is at most an eighth of the cap, since
// the contender that takes over may grow into the rest.
func (c *hashLifeContender) unload() {
	if !c.limit.Allows(8 * c.Size()) {
		c.Close()
	}
}

func (c *hashLifeContender) Close() {
	if c.Plane != nil {
		c.Plane.Close()
		c.Plane = nil
	}
}
