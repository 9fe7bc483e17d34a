package ruletable

import (
	"slices"
	"strings"
)

func (p *tableParser) parseTransition(l *line, words []word) error {
	words, err := p.entries(l, words)
	if err != nil {
		return err
	}
	t := transition{line: l}
	inputs := p.inputsOf(&t)
	for i := range inputs {
		inputs[i], err = p.parseTerm(l, words[i])
		if err != nil {
			return err
		}
	}
	result := words[len(inputs)]
	t.result, err = p.parseTerm(l, result)
	if err != nil {
		return err
	}
	if len(p.variables[t.result].states) > 1 && !slices.Contains(inputs, t.result) {
		return l.errorAt(result.at, "the result %.30q must also be among the inputs, to have one value", result.text)
	}
	p.transitions = append(p.transitions, t)
	return nil
}

// entries returns a word for the cell, for each neighbour and for the result. It cuts any
// remark off the line.
func (p *tableParser) entries(l *line, words []word) ([]word, error) {
	neighbours := len(p.neighbourhood.ring)
	length := neighbours + 2
	if p.hasNoCommas(words, length) {
		words = splitDigits(words)
	}
	if len(words) > length && p.isRemark(l, words[length-1:]) {
		p.options.warn(l.errorAt(words[length].at, `skipping the text after the transition; a comment starts with "#"`))
		l.cutAfter(words[length-1])
		words = words[:length]
	}
	if brace := strings.IndexByte(l.code, '{'); brace >= 0 {
		return nil, l.errorAt(brace, "a set of states needs a name: declare it above, as in var a={0,1}")
	}
	if len(words) == length {
		return words, nil
	}
	at := len(l.code)
	if len(words) > length {
		at = words[length].at
	}
	return nil, l.errorAt(at, "a transition has %d entries (the cell, %d neighbours and the result), not %d", length, neighbours, len(words))
}

// hasNoCommas reports whether a transition is written as 010002 and not as 0,1,0,0,0,2. That
// is allowed with up to 10 states, since each state is then one digit.
func (p *tableParser) hasNoCommas(words []word, length int) bool {
	if p.states > 10 || len(words) == 0 {
		return false
	}
	first := words[0].text
	isAlone := len(words) == 1 && isDigits(first)
	return isAlone || len(leadingDigits(first)) >= length
}

// splitDigits makes each digit that starts the first word into a word of its own.
func splitDigits(words []word) []word {
	const most = 100 // far more than any transition has
	first := words[0]
	count := min(len(leadingDigits(first.text)), most)
	split := make([]word, 0, count+len(words))
	for i := range count {
		split = append(split, word{first.text[i : i+1], first.at + i})
	}
	if rest := first.text[count:]; rest != "" {
		split = append(split, word{rest, first.at + count})
	}
	return append(split, words[1:]...)
}

// isRemark reports whether the words after a transition's result are a remark that lacks its "#",
// as in "0,1,0,0,0,2 grow 1 step". The first of words is the result itself. In "0,1,0,0,0,2,1" they
// are not: that line has an entry too many, and we cannot tell which one is the mistake.
func (p *tableParser) isRemark(l *line, words []word) bool {
	result := words[0]
	extra := words[1:]
	if slices.ContainsFunc(extra, func(w word) bool { return !p.isTerm(w) }) {
		return true
	}
	entriesHaveCommas := strings.Contains(l.code[:result.at], ",")
	return entriesHaveCommas && !strings.Contains(l.code[result.end():extra[0].at], ",")
}

func (p *tableParser) isTerm(w word) bool {
	_, isVariable := p.declared[w.text]
	return isVariable || isDigits(w.text)
}

// parseTerm reads the name of a variable, or else a state.
func (p *tableParser) parseTerm(l *line, w word) (term, error) {
	if t, ok := p.declared[w.text]; ok {
		return t, nil
	}
	if leadingDigits(w.text) == "" {
		return 0, l.errorAt(w.at, "%.30q is no state, and no variable that is declared above", w.text)
	}
	state, err := l.parseNumber(l.trimToNumber(w, p.options), "a state", 0, p.states-1)
	return term(state), err
}
