package check

import (
	"path/filepath"
	"regexp"
	"strings"

	"life/format"
)

// escapeCodes matches what a program prints to a terminal to set colours, move the
// cursor, or name the window.
var escapeCodes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)?|[ -/]*[0-~])`)

// withoutEscapeCodes lets a program colour its grid, and clear the screen before it.
func withoutEscapeCodes(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return escapeCodes.ReplaceAllString(text, "")
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(lineEnds.Replace(text), "\n"), "\n")
}

// lastLines returns the end of a program's output as text that is safe to show. The
// temporary folder is left out of it, so that each run of a check gives the same report.
func lastLines(output []byte, folder string) []string {
	const (
		mostBytes   = 8 << 10
		mostLines   = 20
		longestLine = 200
	)
	text := string(output[max(len(output)-mostBytes, 0):])
	text = strings.ReplaceAll(text, folder+string(filepath.Separator), "")
	lines := splitLines(strings.TrimRight(withoutEscapeCodes(text), "\r\n"))
	lines = lines[max(len(lines)-mostLines, 0):]

	var plain []string
	for _, line := range lines {
		characters := []rune(format.Plain(strings.ReplaceAll(line, "\t", "    ")))
		if len(characters) > longestLine {
			characters = append(characters[:longestLine], '…')
		}
		plain = append(plain, string(characters))
	}
	return plain
}

// listWords joins one word or more, as in "2, 3 or 6".
func listWords(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
