package jvn

// JvN29 returns the table of von Neumann's own rule.
func JvN29() string {
	t := newTable(29)
	t.addConstruction()
	t.addArrows()
	t.addConfluentDestruction()
	t.addConfluentInput()
	t.addConfluentIdling()
	return t.text("JvN29")
}

// Nobili32 returns the table of Renato Nobili's rule. It lets signals cross at a confluent
// cell, and lets a confluent cell that has no output keep its signal.
func Nobili32() string {
	t := newTable(32)
	t.addConstruction()
	t.addArrows()
	t.addConfluentDestruction()
	for _, horizontal := range []direction{east, west} {
		for _, vertical := range []direction{north, south} {
			t.addCrossing(t.confluentStates(), horizontal, vertical, ordinary)
		}
	}
	t.addConfluentInput()
	for _, holding := range []state{confluent01, confluent10, confluent11} {
		t.add(set{holding}, t.except(notInward), holding)
	}
	t.addConfluentIdling()
	return t.text("Nobili32")
}

// A constructionStep says what a cell becomes after a gap, and after a signal.
type constructionStep struct{ cell, afterGap, afterSignal state }

// constructionSteps is von Neumann's code for building each cell.
var constructionSteps = []constructionStep{
	{ground, ground, sensitised},
	{sensitised, sensitised0, sensitised1},
	{sensitised0, sensitised00, sensitised01},
	{sensitised1, sensitised10, sensitised11},
	{sensitised00, sensitised000, ordinary.pointing(west)},
	{sensitised01, ordinary.pointing(south), special.pointing(east)},
	{sensitised10, special.pointing(north), special.pointing(west)},
	{sensitised11, special.pointing(south), confluent00},
	{sensitised000, ordinary.pointing(east), ordinary.pointing(north)},
}

func (t *table) addConstruction() {
	for _, step := range constructionSteps {
		t.addIfAny(set{step.cell}, neighbours{}, directions, inward(excitedOrdinary, excitedSpecial), step.afterSignal)
		t.addOtherwise(set{step.cell}, step.afterGap)
	}
}

// addArrows writes the transitions of every arrow. An arrow can be destroyed from any side,
// but takes no signal from the side that it points at.
func (t *table) addArrows() {
	for _, kind := range []struct{ quiet, excited, enemy arrow }{
		{ordinary, excitedOrdinary, excitedSpecial},
		{special, excitedSpecial, excitedOrdinary},
	} {
		for _, d := range directions {
			cell := set{kind.quiet.pointing(d), kind.excited.pointing(d)}
			t.addIfAny(cell, neighbours{}, directions, inward(kind.enemy), ground)
			t.addIfAny(cell, neighbours{}, d.otherSides(), t.inputsTo(kind.excited), kind.excited.pointing(d))
			t.addOtherwise(cell, kind.quiet.pointing(d))
		}
	}
}

// inputsTo returns the neighbours that excite an arrow: an excited one of the same kind that
// points at it, or a confluent cell that is giving a signal its way.
func (t *table) inputsTo(excited arrow) setBySide {
	return func(side direction) set {
		inputs := append(inward(excited)(side), confluent10, confluent11)
		switch {
		case !t.hasCrossings():
			return inputs
		case side.isHorizontal():
			return append(inputs, crossingHorizontal, crossingBoth)
		}
		return append(inputs, crossingVertical, crossingBoth)
	}
}

func (t *table) hasCrossings() bool { return t.states > int(crossingBoth) }

// confluentStates returns every confluent state that the rule has.
func (t *table) confluentStates() set { return t.everyState()[confluent00:] }

// pending is the confluent states that will give a signal in the next generation.
var pending = set{confluent01, confluent11}

func (t *table) addConfluentDestruction() {
	t.addIfAny(t.confluentStates(), neighbours{}, directions, inward(excitedSpecial), ground)
}

// addConfluentInput writes the transitions by which a confluent cell takes in a signal. It does
// so when an ordinary arrow points at it and all such arrows are excited, so it is an AND gate.
func (t *table) addConfluentInput() {
	noneQuiet := t.except(inward(ordinary))
	t.addIfAny(pending, noneQuiet, directions, inward(excitedOrdinary), confluent11)
	t.addIfAny(t.confluentStates().without(pending), noneQuiet, directions, inward(excitedOrdinary), confluent01)
}

// addConfluentIdling writes the transitions of a confluent cell that takes in no signal.
func (t *table) addConfluentIdling() {
	t.addOtherwise(pending, confluent10)
	t.addOtherwise(t.confluentStates().without(pending), confluent00)
}

// addCrossing writes the transitions of a confluent cell that has inputs on two given sides, and
// outputs on the other two. Such a cell passes each signal on in one generation, and keeps
// horizontal signals apart from vertical ones. An input without a signal is one of quietKinds.
func (t *table) addCrossing(cell set, first, second direction, quietKinds ...arrow) {
	var outputs neighbours
	for _, side := range directions {
		outputs[side] = notInward(side)
	}
	// input returns the neighbours on a side that bring a signal, or those that bring none.
	input := func(side direction, hasSignal bool) set {
		if hasSignal {
			return inward(excitedOrdinary)(side)
		}
		return inward(quietKinds...)(side)
	}
	for _, onFirst := range []bool{false, true} {
		for _, onSecond := range []bool{false, true} {
			var signals []direction
			if onFirst {
				signals = append(signals, first)
			}
			if onSecond {
				signals = append(signals, second)
			}
			n := outputs.with(first, input(first, onFirst)).with(second, input(second, onSecond))
			t.add(cell, n, crossingOf(signals))
		}
	}
}

// crossingOf returns the state of a crossing that signals have reached from the given sides.
func crossingOf(signals []direction) state {
	var horizontal, vertical bool
	for _, side := range signals {
		horizontal = horizontal || side.isHorizontal()
		vertical = vertical || !side.isHorizontal()
	}
	switch {
	case horizontal && vertical:
		return crossingBoth
	case horizontal:
		return crossingHorizontal
	case vertical:
		return crossingVertical
	}
	return confluent00
}
