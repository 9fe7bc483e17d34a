package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// This file lays out "life COMMAND --help". It must fit 45 lines of 80 columns, so a
// flag that many commands share is only named there, beside the help that explains it.

const helpWidth = 80

// A flagGroup is some flags that many commands share.
type flagGroup struct {
	tag         string // the group tag of its flags
	explainedBy string // the command line that explains them
}

func flagGroups() []flagGroup {
	return []flagGroup{
		{"Input:", "life help input"},
		{"Soups:", "life help input"},
		{"Rule and grid:", "life help rules"},
		{"Engine:", "life help rules"},
		{"Output:", "life help output"},
		{"Pace:", "life help output"},
		{"Drawing:", "life render --help"},
		{"Pictures:", "life render --help"},
	}
}

// explainerOf returns the command line that explains a shared flag, or "" for any other flag.
func explainerOf(flag *kong.Flag) string {
	for _, group := range flagGroups() {
		if group.tag == flag.Tag.Group {
			return group.explainedBy
		}
	}
	return ""
}

// isRare reports whether a flag serves only tests or the older forms. The topics and the
// manual page still explain it.
func isRare(flag *kong.Flag) bool {
	return slices.Contains([]string{"engine", "seed", "neighbour", "birth", "survival"}, flag.Name)
}

// help returns what the command does, examples, its own flags, and the names of the others.
func (m model) help() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage: %s\n\n", m.usage())
	text.WriteString(wrapParagraphs(m.summary+"\n\n"+m.command.Help()) + "\n")

	var own []helpItem
	for _, argument := range m.Positional {
		own = append(own, helpItem{strings.ToUpper(argument.Name), argument.Help})
	}
	var shared []helpItem
	for _, flag := range m.Flags {
		explainer := explainerOf(flag)
		switch {
		case isRare(flag) && m.name != "":
			// Only the older form, which has no name, lists these.
		case explainer == "" || slices.Contains(m.ownGroups, flag.Tag.Group):
			own = append(own, flagItem(flag))
		default:
			shared = addName(shared, explainer, shortestSpelling(flag))
		}
	}

	if len(own) > 0 {
		text.WriteString("\n" + layOut(own))
	}
	if len(shared) > 0 {
		slices.SortFunc(shared, func(a, b helpItem) int { return strings.Compare(a.term, b.term) })
		text.WriteString("\nMore flags, and where they are explained:\n" + layOut(shared))
	}
	return text.String()
}

// usage returns a line such as "life step [FILE ...] [flags]".
func (m model) usage() string {
	if m.synopsis != "" {
		return m.title() + " " + m.synopsis
	}
	words := []string{m.title()}
	for _, argument := range m.Positional {
		word := strings.ToUpper(argument.Name)
		if argument.IsCumulative() {
			word += " ..."
		}
		if !argument.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	if len(m.Flags) > 0 {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

// addName adds a flag's name to the item of its explainer.
func addName(items []helpItem, explainer, name string) []helpItem {
	i := slices.IndexFunc(items, func(item helpItem) bool { return item.term == explainer })
	if i < 0 {
		return append(items, helpItem{explainer, name})
	}
	items[i].text += " " + name
	return items
}

func shortestSpelling(flag *kong.Flag) string {
	return slices.MinFunc(spellings(flag), func(a, b string) int { return len(a) - len(b) })
}

func flagItem(flag *kong.Flag) helpItem {
	term := strings.Join(spellings(flag), ", ")
	if !flag.IsBool() {
		term += " " + flag.PlaceHolder
	}
	return helpItem{term, flagText(flag)}
}

// flagText returns a flag's help, with the words that it takes.
func flagText(flag *kong.Flag) string {
	choices := choicesOf(flag.Value)
	switch {
	case choices == nil:
		return flag.Help
	case flag.Name == "rule": // It takes notations too.
		return flag.Help + " Names: " + strings.Join(choices, ", ") + "."
	}
	return flag.Help + " One of: " + strings.Join(choices, ", ") + "."
}
