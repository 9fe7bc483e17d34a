package rule

import (
	"fmt"
	"iter"
	"strings"

	"life/engine/rule/ruletable"
	"life/internal/scan"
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

// Names yields the name and notation of each rule that [Parse] knows by name.
func Names() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, named := range namedRules {
			if !yield(named.name, named.notation) {
				return
			}
		}
	}
}

// IsName reports whether text is one of [Names], in any spelling that [Parse] accepts.
func IsName(text string) bool {
	_, ok := notationNamed(text)
	return ok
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

// notationNamed returns the notation of the rule with that name or alias.
func notationNamed(name string) (notation string, ok bool) {
	name = fold(name)
	for _, a := range aliases {
		if a.alias == name {
			name = a.name
		}
	}
	for known, notation := range Names() {
		if known == name {
			return notation, true
		}
	}
	return "", false
}

// looksLikeName reports whether text that did not parse was meant as a name, as "hilife"
// was, and not as a notation with a mistake in it, as "B39" was.
func looksLikeName(text string) bool {
	if text == "" || strings.ContainsAny(text, "/,") || strings.HasPrefix(text, "MAP") {
		return false
	}
	first := newParser(text).Peek()
	startsNotation := strings.IndexByte("bsgrw", first) >= 0 && len(text) > 1 && scan.IsDigit(text[1])
	return 'a' <= first && first <= 'z' && !startsNotation
}

// nameError returns the error for a name that no rule has.
func nameError(name string) *Error {
	var names []string
	for known := range Names() {
		names = append(names, known)
	}
	return &Error{
		Kind:    Unknown,
		Problem: fmt.Sprintf("unknown rule %.60q", name),
		Hint:    "write a rule such as B36/S23, or one of these names: " + strings.Join(append(names, ruletable.BuiltInNames()...), ", "),
	}
}
