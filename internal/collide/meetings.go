package collide

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"life/engine/cells"
	"life/internal/background"
	"life/internal/forms"
	"life/internal/geometry"
	"life/internal/integer"
	"life/internal/ordered"
)

// gather asks for the meetings of each item on all cores, and returns them in order.
func gather[T any](ctx context.Context, items []T, meetingsOf func(context.Context, T) ([]meeting, error)) ([]meeting, error) {
	var all []meeting
	for meetings, err := range ordered.Map(ctx, ordered.Items(items), ordered.Options[T]{}, meetingsOf) {
		if err != nil {
			return nil, err
		}
		all = append(all, meetings...)
	}
	slices.SortFunc(all, inOrder)
	return all, nil
}

// yieldAll yields the meetings and then the error, if any. It reports whether to go on.
func yieldAll(meetings []meeting, err error, yield func(meeting, error) bool) bool {
	for _, m := range meetings {
		if !yield(m, nil) {
			return false
		}
	}
	if err != nil {
		yield(meeting{}, err)
	}
	return err == nil
}

// A triedTrack is a track with the placements on it that have made contact so far.
type triedTrack struct {
	track
	met map[cells.Point]bool
}

// meetingsInTime yields the placements that make contact within the generations allowed.
// It follows A one generation at a time, and keeps none of the earlier ones.
func (e *Encounter) meetingsInTime(ctx context.Context) iter.Seq2[meeting, error] {
	return func(yield func(meeting, error) bool) {
		var tried []triedTrack
		for _, t := range e.tracks(e.courses[0].Period()) {
			tried = append(tried, triedTrack{t, map[cells.Point]bool{}})
		}
		for a, err := range forms.Generations(ctx, e.a, e.Generations, e.Engine.ForParts()) {
			if err != nil {
				yield(meeting{}, err)
				return
			}
			generation := a.Generation - e.a.Generation
			meetings, err := e.firstContacts(ctx, tried, generation, a.Cells)
			if generation == 0 {
				meetings = nil // These placements are not apart in their first step.
			}
			if !yieldAll(meetings, err, yield) || a.Cells.Empty() {
				return
			}
		}
	}
}

// firstContacts returns the placements that affect A in this generation, and in none before.
func (e *Encounter) firstContacts(ctx context.Context, tried []triedTrack, generation int64, a cells.Set) ([]meeting, error) {
	if err := forms.CheckSize(fmt.Sprintf("after %d generations, pattern A", generation), a); err != nil {
		return nil, err
	}
	outlook := outlookOf(a)
	table := background.Table(e.rule, e.a.Generation+generation)
	return gather(ctx, tried, func(ctx context.Context, t triedTrack) (meetings []meeting, _ error) {
		offsets, err := e.contacts(ctx, t.track, generation, outlook, table)
		for offset := range offsets {
			if !t.met[offset] {
				t.met[offset] = true
				meetings = append(meetings, newMeeting(t.track, offset, generation, a))
			}
		}
		e.placements.Add(int64(len(meetings)))
		return meetings, err
	})
}

// meetingsFromAfar yields the placements that can come from far away, for a periodic A.
//
// After a round, which is a whole number of periods of each, A and B are in the same
// phases again, and B has drifted as seen from A. Placements that are whole drifts apart
// are therefore one run, caught at different times. They are called a lane. The contacts
// of a single round give those of every lane for all time, and each lane's first is its
// collision.
func (e *Encounter) meetingsFromAfar(ctx context.Context) iter.Seq2[meeting, error] {
	return func(yield func(meeting, error) bool) {
		var outlooks []outlook
		for _, phase := range e.cycle.Phases {
			outlooks = append(outlooks, outlookOf(phase))
		}
		// B's other phases come beside A's first one of their own accord, in later periods of A.
		tracks := e.tracks(integer.GCD(e.cycle.Period(), e.courses[0].Period()))
		meetings, err := gather(ctx, tracks, func(ctx context.Context, t track) ([]meeting, error) {
			return e.meetingsOfLanes(ctx, t, outlooks)
		})
		yieldAll(meetings, err, yield)
	}
}

// meetingsOfLanes returns a meeting for each lane of a track on which B meets A.
func (e *Encounter) meetingsOfLanes(ctx context.Context, t track, outlooks []outlook) ([]meeting, error) {
	drift := e.driftOf(t.course)
	if drift == (cells.Point{}) {
		return nil, nil // They never come closer, so they have either always met or never will.
	}
	round := e.round()
	firstContact := map[cells.Point]int64{} // by the one offset that stands for a lane
	for generation := range round {
		phase, moved := e.cycle.Locate(generation)
		table := background.Table(e.rule, e.a.Generation+generation)
		offsets, err := e.contacts(ctx, t, generation, outlooks[phase], table)
		if err != nil {
			return nil, err
		}
		lanesBefore := len(firstContact)
		for offset := range offsets {
			lane, rounds := laneOf(offset.Add(moved), drift)
			when := generation + rounds*round
			if earliest, known := firstContact[lane]; !known || when < earliest {
				firstContact[lane] = when
			}
		}
		e.placements.Add(int64(len(firstContact) - lanesBefore))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	var meetings []meeting
	for lane, when := range firstContact {
		meetings = append(meetings, e.justBefore(t, lane, when))
	}
	return meetings, nil
}

// justBefore starts a run as late as it can be started: when A is in its first phase, and
// contact is more than one step away. It moves the run so that A is as it was given.
func (e *Encounter) justBefore(t track, offset cells.Point, contact int64) meeting {
	periods := integer.Quotient(contact-1, e.cycle.Period())
	skipped := periods * e.cycle.Period()
	phase, moved := t.Locate(t.start + skipped)
	offset = offset.Add(moved).Sub(geometry.Times(e.cycle.Move, periods))
	apart := contact - skipped
	return newMeeting(track{t.course, phase}, offset, apart, e.cycle.At(apart))
}

// laneOf returns the offset that stands for a lane, and how many drifts the given one is from it.
func laneOf(offset, drift cells.Point) (lane cells.Point, drifts int64) {
	if drift.X != 0 {
		drifts = integer.Quotient(offset.X, drift.X)
	} else {
		drifts = integer.Quotient(offset.Y, drift.Y)
	}
	return offset.Sub(geometry.Times(drift, drifts)), drifts
}

// round returns the generations after which a periodic A and B are in the same phases again.
func (e *Encounter) round() int64 {
	ofA := e.cycle.Period()
	ofB := e.courses[0].Period()
	return ofA / integer.GCD(ofA, ofB) * ofB
}

// driftOf returns how far B moves in a round, as seen from a periodic A.
func (e *Encounter) driftOf(c *course) cells.Point {
	_, movedA := e.cycle.Locate(e.round())
	_, movedB := c.Locate(e.round())
	return movedB.Sub(movedA)
}
