// Package outputs decides which files a command writes: the file that a template
// gives each frame, and the files that must not be read or replaced because of that.
package outputs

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
	"unicode"

	"life/format"
)

// A Template is the value of a [life/pipe.Template].
type Template string

// fields matches a template's fields, such as {name}, {n} and {gen:4}.
var fields = regexp.MustCompile(`\{(name|(?:gen|n)(?::[0-9]{1,2})?)\}`)

// IsMany reports whether t stands for more than one file.
func (t Template) IsMany() bool { return t.IsFolder() || fields.MatchString(string(t)) }

// Folder returns the folder that holds all of t's files, such as "a/" for "a/b{n}/c".
func (t Template) Folder() string {
	field := fields.FindStringIndex(string(t))
	if field == nil {
		return string(t)
	}
	folder, _ := filepath.Split(string(t)[:field[0]])
	return cmp.Or(folder, ".")
}

// IsFolder reports whether t ends in a separator, or names a folder that exists.
func (t Template) IsFolder() bool {
	if t != "" && os.IsPathSeparator(t[len(t)-1]) {
		return true
	}
	info, err := os.Stat(string(t))
	return err == nil && info.IsDir()
}

// NumbersFrames reports whether t gives each frame of a run a file of its own.
func (t Template) NumbersFrames() bool {
	isNumber := func(field string) bool { return field != "{name}" }
	return slices.ContainsFunc(fields.FindAllString(string(t), -1), isNumber)
}

// fill returns the path for frame number n of a stream.
func (t Template) fill(f format.Pattern, n int64) string {
	return fields.ReplaceAllStringFunc(string(t), func(field string) string {
		key, width, _ := strings.Cut(field[1:len(field)-1], ":")
		digits, _ := strconv.Atoi(width) // 0 if the field gives no width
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
func placeOf(f format.Pattern) string {
	if f.Origin == nil || f.Origin.Stem == "" {
		return fileName(cmp.Or(f.Name, "stdin"))
	}
	// The stem of a file called "...rle" would name a folder, "..".
	isOnlyDots := strings.Trim(path.Base(f.Origin.Stem), ".") == ""
	if f.Origin.File == "" || isOnlyDots {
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
	// IsLocal rejects an empty name, and on Windows that of a device, such as "NUL".
	// A leading dot would hide the file, and a leading dash would look like a flag.
	if !filepath.IsLocal(name) || name[0] == '.' || name[0] == '-' {
		return "_" + name
	}
	return name
}
