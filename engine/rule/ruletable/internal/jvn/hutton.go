package jvn

import "slices"

// Hutton32 returns the table of Tim Hutton's rule. It has Nobili's states, but changes
// construction in two ways. A new arrow's direction is relative to the arrow that builds it, so
// a machine works in any orientation. And a single line of ordinary arrows can build a cell and then
// retract, where von Neumann's arm needs a second line of special arrows beside it.
func Hutton32() string {
	t := newTable(32)
	t.addRelativeConstruction()
	for _, d := range directions {
		t.addOrdinaryTip(d)
		t.addSpecialTip(d)
	}
	t.addArrows()
	t.addConfluentDestruction()
	t.addLastingCrossings()
	t.addConfluentInput()
	t.addConfluentIdling()
	return t.text("Hutton32")
}

// addLastingCrossings writes the transitions of crossings. Only an empty confluent cell starts
// to act as one, and its two inputs may be on any sides. It goes on for as long as signals arrive.
func (t *table) addLastingCrossings() {
	for i, first := range directions {
		for _, second := range directions[i+1:] {
			t.addCrossing(set{confluent00}, first, second, ordinary, special)
		}
	}
	crossing := set{crossingHorizontal, crossingVertical, crossingBoth}
	signal := inward(excitedOrdinary)
	horizontal := []direction{east, west}
	vertical := []direction{north, south}
	for _, side := range horizontal {
		t.addIfAny(crossing, neighbours{}.with(side, signal(side)), vertical, signal, crossingBoth)
	}
	t.addIfAny(crossing, neighbours{}, horizontal, signal, crossingHorizontal)
	t.addIfAny(crossing, neighbours{}, vertical, signal, crossingVertical)
}

// Under this rule only an ordinary arrow gives a signal to a cell that is being built. During a
// gap, the building arrow becomes an excited special one, so that the cell can still tell its direction.

// addRelativeConstruction writes the transitions of the ground state and the sensitised states.
func (t *table) addRelativeConstruction() {
	signal := inward(excitedOrdinary)
	for _, step := range constructionSteps {
		if slices.Contains(set{ground, sensitised, sensitised0, sensitised1, sensitised11}, step.cell) {
			t.addIfAny(set{step.cell}, neighbours{}, directions, signal, step.afterSignal)
		}
	}
	t.addOtherwise(set{sensitised}, sensitised0)
	t.addOtherwise(set{sensitised0}, sensitised00)
	t.addOtherwise(set{sensitised1}, sensitised10)

	t.addAfterSignal(sensitised00, ordinary, ordinary, back)
	t.addOtherwise(set{sensitised00}, sensitised000)

	// If the first builder is special and the signal comes from another side, Golly gives a confluent state.
	t.addAfterSignal(sensitised01, special, arrow(confluent00), straight)
	t.addAfterSignal(sensitised10, special, special, back)
	t.addAfterSignal(sensitised000, ordinary, ordinary, left)

	t.addAfterGap(ground, ordinary, straight)
	t.addAfterGap(sensitised01, ordinary, right)
	t.addAfterGap(sensitised10, special, left)
	t.addAfterGap(sensitised11, special, right)
	t.addAfterGap(sensitised000, ordinary, straight)

	// A cell that has lost its builder has no direction to go by. These are Golly's results.
	t.addOtherwise(set{sensitised01}, sensitised11)
	t.addOtherwise(set{sensitised10}, special.pointing(east))
	t.addOtherwise(set{sensitised11}, excitedOrdinary.pointing(west))
}

// addAfterSignal writes the transitions by which a signal makes a cell into an arrow, which is
// turned from the direction of its builder. If several excited arrows point at the cell, the
// builder is the first in the order of directions. The new arrow's kind is byOrdinary if that
// builder is ordinary, and bySpecial if it is special.
func (t *table) addAfterSignal(cell state, byOrdinary, bySpecial arrow, turn int) {
	signal := inward(excitedOrdinary)
	for _, d := range directions {
		behind := d.turn(back)
		t.add(set{cell}, neighbours{}.with(behind, signal(behind)), byOrdinary.pointing(d.turn(turn)))
		specialBuilder := neighbours{}.with(behind, inward(excitedSpecial)(behind))
		t.addIfAny(set{cell}, specialBuilder, behind.otherSides(), signal, bySpecial.pointing(d.turn(turn)))
	}
}

// addAfterGap writes the transitions by which a gap makes a cell into an arrow, which is
// turned from the direction of its builder.
func (t *table) addAfterGap(cell state, kind arrow, turn int) {
	for _, d := range directions {
		behind := d.turn(back)
		t.add(set{cell}, neighbours{}.with(behind, inward(excitedSpecial)(behind)), kind.pointing(d.turn(turn)))
	}
}

// quietSpecials is the special arrows of every direction that hold no signal.
var quietSpecials = set{special.pointing(east), special.pointing(north), special.pointing(west), special.pointing(south)}

// addOrdinaryTip writes the transitions in which an ordinary arrow that points in direction d
// depends on the cell ahead of it. Where none of them matches, it behaves as in Nobili's rule.
func (t *table) addOrdinaryTip(d direction) {
	quiet := set{ordinary.pointing(d)}
	excited := set{excitedOrdinary.pointing(d)}
	unharmed := t.except(inward(excitedSpecial))
	// onSignal adds the transitions for a signal that reaches the arrow while one of these cells is ahead.
	onSignal := func(cell, ahead set, result state) {
		t.addIfAny(cell, unharmed.with(d, ahead), d.otherSides(), t.inputsTo(excitedOrdinary), result)
	}

	// A further signal after the code for a cell makes the arrow retract.
	onSignal(quiet, slices.Concat(set{sensitised01, sensitised000}, quietSpecials), ground)
	onSignal(excited, slices.Concat(set{sensitised00, sensitised000}, quietSpecials), ground)
	onSignal(excited, set{sensitised11}, sensitised)
	t.add(excited, neighbours{}.with(d, set{sensitised11}), ground)

	// In a gap early in the code, the arrow becomes special, to show the cell its direction.
	early := set{ground, sensitised, sensitised0, sensitised1}
	onSignal(excited, early, excitedOrdinary.pointing(d))
	t.add(excited, unharmed.with(d, early), excitedSpecial.pointing(d))
}

// addSpecialTip is like addOrdinaryTip for an excited special arrow. Such an arrow may be an
// ordinary one in a gap, and then it turns back into one.
func (t *table) addSpecialTip(d direction) {
	cell := set{excitedSpecial.pointing(d)}
	sides := d.otherSides()

	// With empty space ahead, it cannot be destroyed, and only a special arrow can excite it.
	facingGround := neighbours{}.with(d, set{ground})
	t.addIfAny(cell, facingGround, sides, inward(excitedSpecial), excitedSpecial.pointing(d))
	t.add(cell, facingGround, special.pointing(d))

	// While the code goes on, it follows the ordinary arrow that feeds it.
	facingEarly := neighbours{}.with(d, set{sensitised, sensitised0, sensitised1, sensitised00})
	t.addIfAny(cell, facingEarly, sides, inward(excitedOrdinary), excitedOrdinary.pointing(d))
	t.addIfAny(cell, facingEarly, sides, inward(ordinary), excitedSpecial.pointing(d))

	// At the end of the code, a signal makes it retract, and a gap makes it ordinary again.
	facingLate := neighbours{}.with(d, set{sensitised01, sensitised10, sensitised11, sensitised000})
	t.addIfAny(cell, facingLate, sides, inward(excitedOrdinary), ground)
	t.addIfAny(cell, facingLate, sides, inward(ordinary), ordinary.pointing(d))
}
