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
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "^", `\(ha`, "~", `\(ti`, "…", "...").Replace(text)
}

// roffParagraphs sets help text, whose indented paragraphs are examples.
func roffParagraphs(w *strings.Builder, text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		start, end := ".PP\n", ""
		if strings.HasPrefix(paragraph, " ") {
			start, end = ".PP\n.EX\n", ".EE\n"
		}
		w.WriteString(start)
		for line := range strings.SplitSeq(paragraph, "\n") {
			w.WriteString(roff(line) + "\n")
		}
		w.WriteString(end)
	}
}

func (*manCommand) settings() settings { return settings{} }

func (*manCommand) run(s *session) error {
	all, err := models()
	if err != nil {
		return err
	}
	var page strings.Builder
	fmt.Fprintf(&page, ".TH LIFE 1 \"\" \"life %s\"\n.ad l\n.SH NAME\nlife \\- %s\n", version(), tagline)
	page.WriteString(".SH SYNOPSIS\n.B life\n.I command\n.RI [ file \" ...] [\" flags ]\n.SH DESCRIPTION\n")
	roffParagraphs(&page, "Each command reads the files named, or stdin, tells their format from their content, and\n"+
		"handles every frame in turn. Frames carry their rule and grid down a pipe.\n\n"+strings.Replace(overviewExamples, "\n", "\n\n", 1)+"\n\n"+olderForms)
	page.WriteString(".SH COMMANDS\n")
	for _, m := range all {
		describe(m.Application, m.command)
		fmt.Fprintf(&page, ".SS %s\n", roff(m.Name+m.Summary()))
		roffParagraphs(&page, m.summary+"\n\n"+m.Detail)
		for _, flag := range m.Flags {
			fmt.Fprintf(&page, ".TP\n\\fB%s\\fR", roff(strings.Join(spellings(flag), ", ")))
			if !flag.IsBool() {
				fmt.Fprintf(&page, " \\fI%s\\fR", roff(flag.PlaceHolder))
			}
			fmt.Fprintf(&page, "\n%s\n", roff(flag.Help))
		}
	}
	page.WriteString(".SH ENVIRONMENT\n")
	roffParagraphs(&page, "NO_COLOR turns colour off, unless --color says otherwise. TERM=dumb turns off all escape codes.")
	page.WriteString(".SH EXIT STATUS\n")
	roffParagraphs(&page, "0 for success, 1 for bad input or failure, and 2 for bad usage. The diff command follows diff(1).")
	return s.print(page.String())
}
