package rule

import (
	"encoding/base64"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// String returns the rule, with its grid, in the oldest notation that can
// state it, which is the one that most programs read.
func (r Rule) String() string {
	if t := r.RuleTable(); t != nil {
		return t.Name() + r.grid.String()
	}
	if r.Family() == LargerThanLife {
		return r.rangeNotation() + r.grid.String()
	}
	return r.nearNotation() + r.grid.String()
}

func (r Rule) nearNotation() string {
	var birth, survival half
	var suffix string
	t := r.transition()
	if t.wolfram {
		return wolframNotation(t.table)
	}
	c := t.counting
	if c != nil && c.Shape > Hexagon {
		c = t.table.counting() // no suffix names the shape
	}
	if c != nil {
		birth, survival = halfOf(c.Birth), halfOf(c.Survival)
		suffix = [...]string{Diamond: "V", Hexagon: "H"}[c.Shape]
	} else {
		var isotropic bool
		birth, survival, isotropic = t.table.hensel()
		if !isotropic {
			return r.mapNotation()
		}
	}
	if r.decay > 0 {
		return survival.String() + "/" + birth.String() + "/" + strconv.Itoa(r.States()) + suffix
	}
	return "B" + birth.String() + "/S" + survival.String() + suffix
}

func (r Rule) mapNotation() string {
	var packed [arrangements / 8]byte
	table := r.Table()
	for i := range packed {
		packed[i] = bits.Reverse8(byte(table[i/8] >> (i % 8 * 8)))
	}
	text := "MAP" + base64.RawStdEncoding.EncodeToString(packed[:])
	if r.decay > 0 {
		text += "/" + strconv.Itoa(r.States())
	}
	return text
}

func (r Rule) rangeNotation() string {
	c := r.test.counting
	states := 0
	if r.decay > 0 {
		states = r.States()
	}
	if !c.CountsSelf && (len(c.Birth) != 1 || len(c.Survival) != 1) {
		return fmt.Sprintf("R%d,C%d,S%s,B%s,%s", c.Range, states, list(c.Survival), list(c.Birth), c.notation())
	}
	middle := 0
	if c.CountsSelf {
		middle = 1
	}
	var survival Interval // with the cell itself counted, 0..0 means never
	for _, i := range c.Survival {
		survival = Interval{i.Min + middle, i.Max + middle}
	}
	return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,%s",
		c.Range, states, middle, survival.Min, survival.Max, c.Birth[0].Min, c.Birth[0].Max, c.notation())
}

func list(counts Counts) string {
	items := make([]string, len(counts))
	for n, i := range counts {
		items[n] = strconv.Itoa(i.Min)
		if i.Max > i.Min {
			items[n] += "-" + strconv.Itoa(i.Max)
		}
	}
	return strings.Join(items, ",")
}
