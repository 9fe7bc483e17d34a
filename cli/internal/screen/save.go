package screen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// save writes the board, and then does what was waiting for that.
func (s *Screen) save(name string, then func()) error {
	warning, err := s.board.Save(s.ctx, name)
	if err != nil {
		return err
	}
	s.say(strings.TrimSuffix("saved "+name+"; "+warning, "; "))
	if warning == "" { // otherwise it must be read first
		then()
	}
	return nil
}

// saveAgain writes to the board's own file, unless there is something to ask.
func (s *Screen) saveAgain(then func()) {
	name := s.board.File.Name
	if name == "" || s.board.Overwrites(name) != "" {
		s.openSave(then)
		s.say(s.board.Overwrites(name))
		return
	}
	s.report(s.save(name, then))
}

func (s *Screen) openSave(then func()) {
	var confirmed string
	save := func(name string) error {
		if name == "" {
			return errors.New("type a name, or choose one")
		}
		if err := s.board.CheckName(name); err != nil {
			return err
		}
		if loss := s.board.Overwrites(name); loss != "" && confirmed != name {
			confirmed = name
			return fmt.Errorf("%s; choose it again to replace it", loss)
		}
		return s.save(name, then)
	}
	names, own := []string{"board.rle", "board.grid", "board.cells", "board.seed", "board.txt"}, s.board.File.Name
	if own != "" {
		names = append([]string{own}, slices.DeleteFunc(names, func(name string) bool { return name == own })...)
	}
	submit := func(text string) error { return save(cmp.Or(strings.TrimSpace(text), own)) }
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
			keyed("w", "Save, and quit", func() { s.saveAgain(leave) }),
			keyed("y", "Quit, and lose the edits", leave),
			keyed("n", "Go on editing", func() {}),
		}
	}})
}
