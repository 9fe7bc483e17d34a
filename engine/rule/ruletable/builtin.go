package ruletable

import (
	"embed"
	"strings"
	"sync"
)

//go:embed builtin
var builtInFiles embed.FS

// A builtInTable is compiled when it is first asked for, so that other rules pay nothing for it.
type builtInTable struct {
	name  string
	once  sync.Once
	table *Table
}

var builtInTables = [...]builtInTable{{name: "WireWorld"}, {name: "Langtons-Ant"}, {name: "LifeHistory"}}

// BuiltInNames returns the names that [BuiltIn] knows.
func BuiltInNames() (names []string) {
	for i := range builtInTables {
		names = append(names, builtInTables[i].name)
	}
	return names
}

// BuiltIn returns the built-in table of that name, in any letter case. It returns nil if there is none.
func BuiltIn(name string) *Table {
	for i := range builtInTables {
		if b := &builtInTables[i]; strings.EqualFold(name, b.name) {
			b.once.Do(b.compile)
			return b.table
		}
	}
	return nil
}

// compile has no errors to check, since the files are part of the program and a test compiles each.
func (b *builtInTable) compile() {
	text, _ := builtInFiles.ReadFile("builtin/" + b.name + ".rule")
	b.table, _ = Parse(string(text))
	b.table.builtIn = true
}
