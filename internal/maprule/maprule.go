// Package maprule makes a rule from a table of arrangements.
package maprule

import (
	"encoding/base64"

	"life/engine/rule"
)

// Of returns the rule on the plane that has a table. MAP notation is just that table
// in base64, with the first arrangement in the highest bit.
func Of(t rule.Table) rule.Rule {
	const arrangements = 1 << 9
	var packed [arrangements / 8]byte
	for i := range uint(arrangements) {
		if t.Next(i) {
			packed[i/8] |= 0x80 >> (i % 8)
		}
	}
	// Every table is a valid rule, so there is no error to check.
	r, _ := rule.Parse("MAP" + base64.RawStdEncoding.EncodeToString(packed[:]))
	return r
}
