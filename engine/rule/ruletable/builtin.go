package ruletable

import (
	"embed"
	"strings"
	"sync"
)

//go:embed builtin
var builtInFiles embed.FS

var builtIn = [...]struct {
	name  string
	once  sync.Once
	table *Table
}{{name: "WireWorld"}, {name: "Langtons-Ant"}, {name: "LifeHistory"}}

// BuiltInNames returns the names that [BuiltIn] knows.
func BuiltInNames() (names []string) {
	for i := range builtIn {
		names = append(names, builtIn[i].name)
	}
	return names
}

// BuiltIn returns the built-in table of that name, in any letter case, or nil.
func BuiltIn(name string) *Table {
	for i := range builtIn {
		if b := &builtIn[i]; strings.EqualFold(name, b.name) {
			b.once.Do(func() {
				text, _ := builtInFiles.ReadFile("builtin/" + b.name + ".rule")
				b.table, _ = Parse(string(text)) // the tests have read each
				b.table.builtIn = true
			})
			return b.table
		}
	}
	return nil
}
