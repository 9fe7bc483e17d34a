package ruletable

import (
	"embed"
	"strings"
	"sync"

	"life/engine/rule/ruletable/internal/jvn"
)

//go:embed builtin
var builtInFiles embed.FS

// A builtInTable is compiled when it is first asked for, so that other rules pay nothing for it.
type builtInTable struct {
	name      string
	olderName string        // what early versions of Golly called it, if that differs
	write     func() string // nil if its text is a file in builtInFiles

	once  sync.Once
	table *Table
}

var builtInTables = [...]builtInTable{
	{name: "WireWorld"},
	{name: "Langtons-Ant"},
	{name: "LifeHistory"},
	{name: "JvN29", olderName: "JvN-29", write: jvn.JvN29},
	{name: "Nobili32", olderName: "JvN-32", write: jvn.Nobili32},
	{name: "Hutton32", olderName: "modJvN-32", write: jvn.Hutton32},
}

// BuiltInNames returns the names of the built-in tables.
func BuiltInNames() (names []string) {
	for i := range builtInTables {
		names = append(names, builtInTables[i].name)
	}
	return names
}

// BuiltIn returns the built-in table of that name, in any letter case. It returns nil if there is none.
func BuiltIn(name string) *Table {
	for i := range builtInTables {
		if b := &builtInTables[i]; b.isCalled(name) {
			b.once.Do(b.compile)
			return b.table
		}
	}
	return nil
}

func (b *builtInTable) isCalled(name string) bool {
	return strings.EqualFold(name, b.name) || name != "" && strings.EqualFold(name, b.olderName)
}

// compile has no errors to check, since the tables are part of the program and a test compiles each.
func (b *builtInTable) compile() {
	b.table, _ = Parse(b.text())
	b.table.builtIn = true
}

func (b *builtInTable) text() string {
	if b.write != nil {
		return b.write()
	}
	text, _ := builtInFiles.ReadFile("builtin/" + b.name + ".rule")
	return string(text)
}
