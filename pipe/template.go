package pipe

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"life/format"
)

// A Template names a file for each frame. It is a folder, which gets a file for
// each input, or a path with the fields {name}, {gen} and {n}. A number's field
// may give a width to pad to, as in {gen:4}.
type Template string

var fields = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(name|(?:gen|n)(?::[0-9]{1,2})?)\}`) })

// IsTemplate reports whether name stands for more than one file.
func IsTemplate(name string) bool { return Template(name).isFolder() || Template(name).hasField("") }

func (t Template) isFolder() bool {
	info, err := os.Stat(string(t))
	return t != "" && os.IsPathSeparator(t[len(t)-1]) || err == nil && info.IsDir()
}

// NumbersFrames reports whether t gives each frame of a run a file of its own.
func (t Template) NumbersFrames() bool { return t.hasField("name") }

// hasField reports whether t has a field other than the one named.
func (t Template) hasField(except string) bool {
	return strings.Contains(string(t), "{") &&
		slices.ContainsFunc(fields().FindAllStringSubmatch(string(t), -1), func(field []string) bool { return field[1] != except })
}

// fill returns the path for frame number n of a stream.
func (t Template) fill(f Frame, n int64) string {
	if !strings.Contains(string(t), "{") {
		return string(t)
	}
	return fields().ReplaceAllStringFunc(string(t), func(field string) string {
		key, width, _ := strings.Cut(field[1:len(field)-1], ":")
		digits, _ := strconv.Atoi(width)
		switch key {
		case "gen":
			return fmt.Sprintf("%0*d", digits, f.Generation)
		case "n":
			return fmt.Sprintf("%0*d", digits, n)
		}
		return path.Base(placeOf(f))
	})
}

// placeOf returns where f belongs below an output folder, without an extension.
func placeOf(f Frame) string {
	if f.Origin == nil || f.Origin.Stem == "" {
		return fileName(cmp.Or(f.Name, "stdin"))
	}
	if f.Origin.File == "" || strings.Trim(path.Base(f.Origin.Stem), ".") == "" {
		return fileName(f.Origin.Stem)
	}
	return f.Origin.Stem
}

// fileName makes any text the name of one visible file, the same on every system.
func fileName(text string) string {
	const longest = 200 // bytes, which leaves room for an extension
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\<>:"|?*`, r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, format.Plain(text))
	name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
	if !filepath.IsLocal(name) || name[0] == '.' || name[0] == '-' { // Windows has names for devices
		return "_" + name
	}
	return name
}
