package cli

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"life/format"
)

//go:embed topics/*.txt
var topicFiles embed.FS

// topicNames lists what "life help TOPIC" explains. Each has a file in the folder topics.
func topicNames() []string { return []string{"basics", "input", "output", "rules", "formats", "keys"} }

// topicText returns the prose of a topic, in paragraphs that are not yet wrapped.
func topicText(name string) (string, error) {
	text, err := topicFiles.ReadFile("topics/" + name + ".txt")
	if name == "formats" {
		return string(text) + "\n" + formatTable(), err
	}
	return string(text), err
}

// topicHelp returns a topic, followed by the shared flags that it explains.
func topicHelp(name string) (string, error) {
	text, err := topicText(name)
	if err != nil {
		return "", err
	}
	// The command run has every flag that a topic explains.
	run, err := entryNamed("run").model()
	if err != nil {
		return "", err
	}
	var flags []helpItem
	for _, flag := range run.Flags {
		if explainerOf(flag) == "life help "+name {
			flags = append(flags, flagItem(flag))
		}
	}

	text = wrapParagraphs(text) + "\n"
	if len(flags) > 0 {
		text += "\nFlags that many commands share:\n" + layOut(flags)
	}
	return text, nil
}

// formatTable lists the formats, as an indented paragraph.
func formatTable() string {
	const row = "  %-8s %-7s %-10s %s\n"
	var table strings.Builder
	fmt.Fprintf(&table, row, "NAME", "FILE", "KNOWN AS", "KEEPS")
	formats := format.All()
	for _, f := range format.AllReadable() {
		if !isWritable(f) {
			formats = append(formats, f)
		}
	}
	for _, f := range formats {
		extension := f.Extension()
		if format.OfFile(extension) != f {
			extension = "" // It is only borrowed from another format.
		}
		fmt.Fprintf(&table, row, f, extension, f.Traits().Title, describeKeeps(f))
	}
	return table.String()
}

func isWritable(f format.Format) bool { return slices.Contains(format.All(), f) }

// describeKeeps returns words such as "shape, position, rule".
func describeKeeps(f format.Format) string {
	if f.Traits().Summary {
		return "a line of figures for each frame (output only)"
	}
	words := "shape"
	for _, aspect := range []struct {
		keeps format.Keeps
		name  string
	}{
		{format.KeepsPosition, "position"},
		{format.KeepsRule, "rule"},
		{format.KeepsGrid, "grid"},
		{format.KeepsGeneration, "generation"},
	} {
		if f.Keeps()&aspect.keeps != 0 {
			words += ", " + aspect.name
		}
	}
	if !isWritable(f) {
		words += " (input only)"
	}
	return words
}
