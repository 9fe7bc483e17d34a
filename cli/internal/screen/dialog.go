package screen

import (
	"errors"
	"strings"

	"github.com/gdamore/tcell/v3"

	"life/engine/rule"
)

// A dialog is a list to choose from. It may have a text box above the list.
type dialog struct {
	title    string
	hint     string        // shown below the board for as long as the dialog is open; optional
	items    func() []item // called for each drawing, so that ticks show the current state
	selected int           // the index of an item, or textBoxIndex

	submit func(text string) error // nil if there is no text box
	prompt string
	input  textBox
	fault  *rule.Error // the fault in a rule that was just submitted, or nil
}

// textBoxIndex is the selection while the caret is in the text box.
const textBoxIndex = -1

func (d *dialog) takesText() bool { return d.submit != nil }

// An item is a line of a dialog that can be chosen.
type item struct {
	label     string
	act       func() error
	staysOpen bool   // choosing it leaves the dialog open
	key       string // a key that chooses it, if there is one
}

// keyedItem returns an item that can also be chosen by pressing key.
func keyedItem(key, label string, act func()) item {
	return item{key: key, label: key + "  " + label, act: func() error {
		act()
		return nil
	}}
}

// firstIndex returns the topmost thing that can be selected.
func (d *dialog) firstIndex() int {
	if d.takesText() {
		return textBoxIndex
	}
	return 0
}

// move moves the selection down by a number of lines, or up if that is negative.
func (d *dialog) move(down int) {
	last := len(d.items()) - 1
	d.selected = min(max(d.selected+down, d.firstIndex()), last)
}

func (s *Screen) open(d dialog) {
	d.selected = d.firstIndex()
	s.dialog = &d
}

func (s *Screen) closeDialog() { s.dialog = nil }

// choose acts on an item or on the typed text, and closes the dialog if that went well.
func (s *Screen) choose(index int) {
	d := s.dialog
	d.selected = index
	var err error
	staysOpen := false
	if index == textBoxIndex {
		err = d.submit(d.input.text())
		d.fault, _ = errors.AsType[*rule.Error](err)
	} else {
		chosen := d.items()[index]
		staysOpen = chosen.staysOpen
		err = chosen.act()
	}
	s.report(err)
	openedAnother := s.dialog != d
	if err == nil && !staysOpen && !openedAnother {
		s.closeDialog()
	}
}

func (s *Screen) handleDialogKey(key *tcell.EventKey) {
	d := s.dialog
	d.fault = nil
	name := keyName(key)
	switch {
	case name == "Esc", name == "q" && !d.takesText():
		s.closeDialog()
	case key.Key() == tcell.KeyUp, key.Key() == tcell.KeyBacktab:
		d.move(-1)
	case key.Key() == tcell.KeyDown, key.Key() == tcell.KeyTab:
		d.move(1)
	case name == "Enter", name == "Space" && d.selected != textBoxIndex:
		s.choose(d.selected)
	case d.takesText():
		if d.input.edit(key) {
			d.selected = textBoxIndex
		}
	case name != "":
		s.chooseByKey(name)
	}
}

// chooseByKey chooses the item that has a key. In a list without keys, it selects
// the next item that starts with that letter.
func (s *Screen) chooseByKey(key string) {
	d := s.dialog
	items := d.items()
	for distance := range items {
		index := (d.selected + 1 + distance) % len(items)
		item := items[index]
		switch {
		case item.key == key:
			s.choose(index)
			return
		case item.key == "" && strings.HasPrefix(item.label, key):
			d.selected = index
			return
		}
	}
}
