// Package rulenames lists the rules that have a common name, such as HighLife.
package rulenames

import (
	"fmt"
	"iter"
	"strings"
)

var namedRules = [...]struct{ name, notation string }{
	{"life", "B3/S23"},
	{"highlife", "B36/S23"},
	{"seeds", "B2/S"},
	{"daynight", "B3678/S34678"},
	{"34life", "B34/S34"},
	{"2x2", "B36/S125"},
	{"anneal", "B4678/S35678"},
	{"coral", "B3/S45678"},
	{"diamoeba", "B35678/S5678"},
	{"drylife", "B37/S23"},
	{"lifewithoutdeath", "B3/S012345678"},
	{"longlife", "B345/S5"},
	{"maze", "B3/S12345"},
	{"morley", "B368/S245"},
	{"replicator", "B1357/S1357"},
	{"serviettes", "B234/S"},
	{"justfriends", "B2-a/S12"},
	{"tlife", "B3/S2-i34q"},
	{"brianbrain", "/2/3"},
	{"starwars", "345/2/4"},
	{"fireworks", "2/13/21"},
	{"frogs", "12/34/3"},
	{"bosco", "R5,C0,M1,S34..58,B34..45,NM"},
	{"bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"},
	{"majority", "R4,C0,M1,S41..81,B41..81,NM"},
	{"waffle", "R7,C0,M1,S100..200,B75..170,NM"},
}

var aliases = [...]struct{ alias, name string }{
	{"conway", "life"},
	{"conwayslife", "life"},
	{"dayandnight", "daynight"},
	{"briansbrain", "brianbrain"},
	{"bugs", "bosco"},
	{"move", "morley"},
}

// All yields the name and notation of each rule.
func All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, named := range namedRules {
			if !yield(named.name, named.notation) {
				return
			}
		}
	}
}

// Has reports whether text is a name that [Notation] knows.
func Has(text string) bool {
	_, ok := Notation(text)
	return ok
}

// Notation returns the notation of the rule with that name or alias.
func Notation(name string) (notation string, ok bool) {
	name = fold(name)
	for _, a := range aliases {
		if a.alias == name {
			name = a.name
		}
	}
	for known, notation := range All() {
		if known == name {
			return notation, true
		}
	}
	return "", false
}

// fold drops case and punctuation, so that "Day & Night" is "daynight".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -_'&", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// Short returns a rule as a message shows it. A long one is cut off, and then ends in "…".
func Short(r fmt.Stringer) string {
	const longest = 60
	text := []rune(r.String())
	if len(text) <= longest {
		return string(text)
	}
	return string(text[:longest]) + "…"
}
