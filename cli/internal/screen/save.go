package screen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// save writes the board to a file, and then calls afterwards, which may quit.
func (s *Screen) save(name string, afterwards func()) error {
	warning, err := s.board.Save(s.ctx, name)
	if err != nil {
		return err
	}
	if warning != "" { // The user must get to read the warning, so this does not go on to quit.
		s.say("saved " + name + "; " + warning)
		return nil
	}
	s.say("saved " + name)
	afterwards()
	return nil
}

// saveAgain writes to the board's own file. It asks first if that would lose something.
func (s *Screen) saveAgain(afterwards func()) {
	name := s.board.File.Name
	if name == "" {
		s.openSave(afterwards)
		return
	}
	replace := func() { s.report(s.save(name, afterwards)) }
	loss := s.board.Overwrites(name)
	if loss == "" {
		replace()
		return
	}
	s.open(dialog{title: "Replace the file?", hint: loss, items: func() []item {
		return []item{
			keyedItem("n", "Leave it as it is", func() {}), // This comes first, so that a stray Enter loses nothing.
			keyedItem("w", "Save under another name", func() { s.openSave(afterwards) }),
			keyedItem("y", "Replace it", replace),
		}
	}})
}

// openSave asks for a name to save under.
func (s *Screen) openSave(afterwards func()) {
	var warnedAbout string // Choosing this name a second time replaces its file.
	save := func(name string) error {
		if name == "" {
			return errors.New("type a name, or choose one")
		}
		if err := s.board.CheckName(name); err != nil {
			return err
		}
		if loss := s.board.Overwrites(name); loss != "" && warnedAbout != name {
			warnedAbout = name
			return fmt.Errorf("%s; choose it again to replace it", loss)
		}
		return s.save(name, afterwards)
	}
	ownName := s.board.File.Name
	names := []string{"board.rle", "board.grid", "board.cells", "board.seed", "board.txt"}
	if ownName != "" {
		names = slices.DeleteFunc(names, func(name string) bool { return name == ownName })
		names = slices.Insert(names, 0, ownName)
	}
	submit := func(text string) error { return save(cmp.Or(withHomeFolder(strings.TrimSpace(text)), ownName)) }
	s.open(dialog{title: "Save, in the extension's format", prompt: "File:", submit: submit, items: func() (items []item) {
		for _, name := range names {
			items = append(items, item{label: name, act: func() error { return save(name) }})
		}
		return items
	}})
}

// quit asks first, if edits would be lost.
func (s *Screen) quit() {
	leave := func() { s.done = true }
	if s.options.Kept || !s.board.Unsaved() {
		leave()
		return
	}
	s.open(dialog{title: "Quit without saving?", items: func() []item {
		return []item{
			keyedItem("w", "Save, and quit", func() { s.saveAgain(leave) }),
			keyedItem("y", "Quit, and lose the edits", leave),
			keyedItem("n", "Go on editing", func() {}),
		}
	}})
}

// withHomeFolder expands a leading "~/", as a shell would have.
func withHomeFolder(name string) string {
	rest, startsAtHome := strings.CutPrefix(name, "~/")
	home, err := os.UserHomeDir()
	if !startsAtHome || err != nil {
		return name
	}
	return filepath.Join(home, rest)
}
