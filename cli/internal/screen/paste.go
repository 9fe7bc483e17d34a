package screen

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v3"

	"life/engine/rule"
	"life/format"
)

// The limits on what can be pasted. A larger pattern is better opened as a file.
const (
	maxPasteBytes   = 1 << 20
	maxPasteCells   = 1_000_000
	maxTextBoxPaste = 4096 // bytes
)

// A paste gathers text that is being pasted. The terminal marks where a paste starts
// and ends, and tcell reports each character in between as a key.
type paste struct {
	text    strings.Builder // It stops growing once it is over the limit.
	lastKey time.Time
}

// If an escape byte comes just before the mark at either end of a paste, tcell 3.6
// reports the mark as Alt with one of these keys, which it does not export. That
// happens under tmux when Esc is pressed shortly before pasting.
const (
	keyPasteStart tcell.Key = 16384
	keyPasteEnd   tcell.Key = 16385
)

// handlePasting handles an event that is part of a paste, and reports whether it was one.
func (s *Screen) handlePasting(event tcell.Event) (handled bool) {
	switch event := event.(type) {
	case *tcell.EventPaste:
		if event.Start() {
			s.startPaste()
		} else {
			s.endPaste()
		}
		return true
	case *tcell.EventKey:
		return s.handlePastedKey(event)
	}
	return false
}

func (s *Screen) handlePastedKey(key *tcell.EventKey) (handled bool) {
	switch {
	case key.Key() == keyPasteStart:
		s.closeDialog() // This is what the Esc before the paste asked for.
		s.startPaste()
	case key.Key() == keyPasteEnd:
		s.endPaste()
	case s.paste == nil:
		return false
	case s.paste.isAbandonedBy(key):
		s.paste = nil
		s.report(errors.New("the paste did not end, so it was dropped"))
	default:
		s.paste.add(key)
	}
	return true
}

// isAbandonedBy reports whether a key is a Ctrl-C that was typed, and not pasted.
// It is the way out if the mark at the end of a paste gets lost.
func (p *paste) isAbandonedBy(key *tcell.EventKey) bool {
	return key.Key() == tcell.KeyCtrlC && key.When().Sub(p.lastKey) > time.Second
}

func (p *paste) add(key *tcell.EventKey) {
	p.lastKey = key.When()
	if p.text.Len() <= maxPasteBytes {
		p.text.WriteString(pastedText(key))
	}
}

// pastedText returns the character that tcell has reported as a key. Other control
// characters become U+FFFD, so that damaged text is not read as if it were whole.
func pastedText(key *tcell.EventKey) string {
	switch key.Key() {
	case tcell.KeyEnter:
		return "\r"
	case tcell.KeyCtrlJ:
		return "\n"
	case tcell.KeyTab:
		return "\t"
	}
	if key.Key() == tcell.KeyRune && key.Modifiers() == tcell.ModNone {
		return key.Str()
	}
	return string(unicode.ReplacementChar)
}

func (s *Screen) startPaste() { s.paste = &paste{lastKey: time.Now()} }

// endPaste puts the text into the open text box, or else makes a stamp of it.
func (s *Screen) endPaste() {
	if s.paste == nil {
		return
	}
	text := s.paste.text.String()
	s.paste = nil
	s.say("")
	defer s.layOut() // A stamp has a bar of its own.
	if len(text) > maxPasteBytes {
		s.report(errors.New("the paste is larger than 1 MiB; save it as a file, and open that"))
		return
	}
	// Most terminals send each line end as a carriage return.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if s.dialog != nil && s.dialog.takesText() {
		s.report(s.dialog.pasteText(text))
	} else {
		s.report(s.pastePattern(text))
	}
}

// pasteText inserts a line at the caret. A line end after it does not submit it.
func (d *dialog) pasteText(text string) error {
	text = strings.Trim(text, "\n")
	if strings.Contains(text, "\n") || len(text) > maxTextBoxPaste {
		return errors.New("this box takes one short line; to paste a pattern, close it with Esc first")
	}
	d.input.insert(format.Plain(text))
	d.selected = textBoxIndex
	d.fault = nil
	return nil
}

// pastePattern makes a stamp of the first pattern in a text.
func (s *Screen) pastePattern(text string) error {
	pattern, remarks, err := s.readPattern(text)
	if err != nil {
		return fmt.Errorf("the pasted text is not a pattern: %w", err)
	}
	if pattern.Cells.Empty() {
		return errors.New("the pasted text has no live cells")
	}
	if pattern.Cells.Population().Cmp(big.NewInt(maxPasteCells)) > 0 {
		return errors.New("the pasted pattern has more than a million cells; save it as a file, and open that")
	}
	// A text that names no rule is read as Conway's, so only another rule is worth a remark.
	ownRule := pattern.Rule.WithGrid(rule.Grid{})
	boardRule := s.board.Frame().Rule.WithGrid(rule.Grid{})
	if !ownRule.IsConway() && ownRule.String() != boardRule.String() {
		remarks = append(remarks, fmt.Sprintf("the pattern is for rule %.30s, but the board keeps its own", ownRule))
	}
	s.closeDialog()
	s.holdStamp("paste", pattern.Cells)
	s.say(strings.Join(remarks, "; "))
	return nil
}

// readPattern returns the first pattern in a text, and anything that the user should know about it.
func (s *Screen) readPattern(text string) (first format.Pattern, remarks []string, err error) {
	options := format.ReadOptions{
		File:   "paste",
		Tables: s.board.Tables,
		Table:  s.board.Frame().Rule.RuleTable(),
		Warn:   func(warning *format.Error) { remarks = append(remarks, warning.Problem) },
	}
	found := false
	for pattern, err := range format.Read(strings.NewReader(text), options) {
		if err != nil {
			return format.Pattern{}, nil, err
		}
		if found {
			remarks = append(remarks, "only the first of the pasted patterns is taken")
			break
		}
		first = pattern
		found = true
	}
	return first, remarks, nil
}
