// Package jvn writes the rule tables of von Neumann's automaton and its two successors.
//
// The automaton has four kinds of cell:
//
//   - The ground state is empty space.
//   - An arrow passes a signal on to the cell that it points at. It is ordinary or special,
//     and it is excited while it holds a signal. A signal from the other kind destroys it.
//   - A confluent cell takes signals from ordinary arrows, and two generations later gives
//     one to each arrow beside it that does not point at it.
//   - A sensitised cell is being built. A signal makes one out of the ground state, and the
//     signals and gaps that follow decide what it becomes.
//
// A state has a direction, so a table cannot use the symmetries of the .rule format and must
// give most transitions four times. That is why these tables are written by code.
//
// States are numbered as in Golly. Where the published rules leave a case open, such as a
// cell that two signals reach at once, the tables do what Golly does.
package jvn

import "slices"

// A direction is the way that an arrow points, or the side on which a neighbour lies.
type direction int

// The directions run anticlockwise, in the order of the arrows' states.
const (
	east direction = iota
	north
	west
	south
)

var directions = []direction{east, north, west, south}

// Turns, which are counted in quarters, anticlockwise.
const (
	straight = iota
	left
	back
	right
)

func (d direction) turn(quarters int) direction { return (d + direction(quarters)) % 4 }

func (d direction) isHorizontal() bool { return d == east || d == west }

// otherSides returns every side but d.
func (d direction) otherSides() []direction {
	return []direction{d.turn(left), d.turn(back), d.turn(right)}
}

type state int

// The ground state and the sensitised ones. The digits in a name are the signals (1) and
// gaps (0) that have reached the cell since the signal that sensitised it.
const (
	ground state = iota
	sensitised
	sensitised0
	sensitised1
	sensitised00
	sensitised01
	sensitised10
	sensitised11
	sensitised000
)

// An arrow is a kind of arrow. Its value is the state of the one that points east.
type arrow state

const (
	ordinary        arrow = 9
	excitedOrdinary arrow = 13
	special         arrow = 17
	excitedSpecial  arrow = 21
)

func (a arrow) pointing(d direction) state { return state(a) + state(d) }

// The confluent states. The first digit in a name says whether the cell is giving a
// signal now, and the second whether it will in the next generation.
const (
	confluent00 state = iota + 25
	confluent01
	confluent10
	confluent11

	// The rules of 32 states add confluent cells at which two signals can cross.
	crossingHorizontal
	crossingVertical
	crossingBoth
)

// A set is the states that a transition accepts in one place. A nil set accepts any state.
type set []state

// A setBySide gives a set for the neighbour on each side.
type setBySide func(side direction) set

// inward returns the arrows of the given kinds that point at the cell.
func inward(kinds ...arrow) setBySide {
	return func(side direction) (arrows set) {
		for _, kind := range kinds {
			arrows = append(arrows, kind.pointing(side.turn(back)))
		}
		return arrows
	}
}

var everyArrow = []arrow{ordinary, excitedOrdinary, special, excitedSpecial}

// notInward returns the arrows of every kind that do not point at the cell.
func notInward(side direction) (arrows set) {
	for _, kind := range everyArrow {
		for _, d := range side.turn(back).otherSides() {
			arrows = append(arrows, kind.pointing(d))
		}
	}
	return arrows
}

// without returns the states of s that are not in other.
func (s set) without(other set) set {
	return slices.DeleteFunc(slices.Clone(s), func(st state) bool { return slices.Contains(other, st) })
}
