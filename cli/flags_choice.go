package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"life/format"
)

// A wordList is an empty type that stands for the words a flag accepts.
type wordList interface{ words() []string }

// A choice is one of the words that a list gives, or empty if none was given.
type choice[List wordList] string

func (choice[List]) choices() []string {
	var list List
	return list.words()
}

func (c *choice[List]) Decode(ctx *kong.DecodeContext) error {
	what := "one of " + strings.Join(c.choices(), ", ")
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	*c = choice[List](strings.ToLower(text))
	// Version 1 of .seed is called seed1, so people expect version 2 to be called seed2.
	if *c == "seed2" && slices.Contains(c.choices(), string(format.Seed)) {
		*c = choice[List](format.Seed)
	}
	if !slices.Contains(c.choices(), string(*c)) {
		return &format.Error{
			Problem: fmt.Sprintf("expected %s, not %q", what, text),
			Hint:    formatHint(ctx.Value.Name, string(*c), c.choices()),
		}
	}
	return nil
}

// These are the word lists of the flags that take a choice.
type (
	inputFormats  struct{}
	outputFormats struct{}
	pictureKinds  struct{}
	watchOutputs  struct{}
	engines       struct{}
	styles        struct{}
	themes        struct{}
	colourModes   struct{}
	shells        struct{}
)

// imageKinds returns the kinds of picture other than text. Each is also an extension.
func imageKinds() []string { return []string{"png", "gif", "svg", "ppm"} }

func formatNames(formats []format.Format) (names []string) {
	for _, f := range formats {
		names = append(names, string(f))
	}
	return names
}

func (inputFormats) words() []string  { return formatNames(format.AllReadable()) }
func (outputFormats) words() []string { return formatNames(format.All()) }
func (pictureKinds) words() []string  { return append([]string{"text"}, imageKinds()...) }
func (watchOutputs) words() []string {
	return append(outputFormats{}.words(), imageKinds()...)
}
func (engines) words() []string     { return []string{"auto", "dense", "tiles", "hashlife", "streamlife"} }
func (styles) words() []string      { return []string{"auto", "blocks", "half", "braille"} }
func (themes) words() []string      { return []string{"light", "dark"} }
func (colourModes) words() []string { return []string{"auto", "always", "never"} }
func (shells) words() []string      { return []string{"bash", "zsh", "fish"} }

// explicit returns the choice, or "" for "auto".
func (c choice[List]) explicit() string {
	if c == "auto" {
		return ""
	}
	return string(c)
}
