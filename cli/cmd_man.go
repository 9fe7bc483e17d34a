package cli

import (
	"fmt"
	"strings"
)

type manCommand struct{}

func (*manCommand) Help() string {
	return `Examples:

  life man | man -l -`
}

// roff escapes text for a manual page.
func roff(text string) string {
	escape := strings.NewReplacer(
		`\`, `\e`,
		"-", `\-`,
		"'", `\(aq`,
		"^", `\(ha`,
		"~", `\(ti`,
		"…", "...",
	)
	// The prefix prints nothing, and keeps a leading dot from starting a request.
	return `\&` + escape.Replace(text)
}

// roffParagraphs sets help text, whose indented paragraphs are examples.
func roffParagraphs(w *strings.Builder, text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		isExample := isIndented(paragraph)
		w.WriteString(".PP\n")
		if isExample {
			w.WriteString(".EX\n")
		}
		for line := range strings.SplitSeq(paragraph, "\n") {
			w.WriteString(roff(line) + "\n")
		}
		if isExample {
			w.WriteString(".EE\n")
		}
	}
}

// roffCommand sets the section of one command.
func roffCommand(w *strings.Builder, m model) {
	fmt.Fprintf(w, ".SS %s\n", roff(m.usage()))
	roffParagraphs(w, m.summary)
	roffParagraphs(w, m.command.Help())
	for _, flag := range m.Flags {
		fmt.Fprintf(w, ".TP\n\\fB%s\\fR", roff(strings.Join(spellings(flag), ", ")))
		if !flag.IsBool() {
			fmt.Fprintf(w, " \\fI%s\\fR", roff(flag.PlaceHolder))
		}
		fmt.Fprintf(w, "\n%s\n", roff(flagText(flag)))
	}
}

const positionalForm = `This is life run on a finite grid with dead edges. PRINT and PAUSE are y or n, and n
by default. PRINT says whether to write every generation, and PAUSE whether to wait for a key after each.`

// roffOlderForms sets the two command lines that name no command.
func roffOlderForms(w *strings.Builder) error {
	options, err := optionsEntry().model()
	if err != nil {
		return err
	}
	w.WriteString(".SH OLDER FORMS\n")
	fmt.Fprintf(w, ".SS %s\n", roff("life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE]"))
	roffParagraphs(w, positionalForm)
	roffCommand(w, options)
	return nil
}

// manStart is a format that takes the version and the tagline.
const manStart = `.TH LIFE 1 "" "life %s"
.ad l
.SH NAME
life \- %s
.SH SYNOPSIS
.B life
.I command
.RI [ file " ...] [" flags ]
.SH DESCRIPTION
`

const manDescription = `Each command reads the files named, or stdin, tells their format from their content, and
handles every frame in turn. Frames carry their rule and grid down a pipe.`

func (*manCommand) settings() settings { return settings{} }

func (*manCommand) run(s *session) error {
	all, err := models()
	if err != nil {
		return err
	}
	var page strings.Builder
	fmt.Fprintf(&page, manStart, version(), tagline)
	roffParagraphs(&page, manDescription)
	// A blank line after the heading makes the examples a paragraph of their own.
	roffParagraphs(&page, strings.Replace(overviewExamples, "\n", "\n\n", 1))
	page.WriteString(".SH COMMANDS\n")
	for _, m := range all {
		roffCommand(&page, m)
	}
	if err := roffOlderForms(&page); err != nil {
		return err
	}
	for _, name := range topicNames() {
		text, err := topicText(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(&page, ".SH %s\n", strings.ToUpper(name))
		roffParagraphs(&page, strings.TrimRight(text, "\n"))
	}
	page.WriteString(".SH ENVIRONMENT\n")
	roffParagraphs(&page, "LIFE_RULES lists folders in which to look for rule tables, as PATH does for programs.")
	roffParagraphs(&page, "NO_COLOR turns colour off, unless --color says otherwise. TERM=dumb turns off all escape codes.")
	page.WriteString(".SH EXIT STATUS\n")
	roffParagraphs(&page, "0 for success, 1 for bad input or failure, and 2 for bad usage. "+
		"For diff and check, 1 means a difference, and 2 any trouble.")
	return s.print(page.String())
}
