// Package rle decodes and encodes the body of an RLE file, such as "bo$2bo$3o!".
// An item is a count, which is left out if it is 1, and a tag: "b" for dead cells,
// "o" for live ones, and "$" for the ends of rows. Under a rule with more states, the
// tags are "." and "A" to "X", and a prefix from "p" on adds 24 states a letter.
//
// The lines above the body are package format's concern.
package rle

import (
	"bytes"
	"strings"

	"life/format/internal/syntax"
)

// Alphabet has every character of a body but the final "!".
const Alphabet = "0123456789bo$. \tpqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX"

const statesPerPrefix = 24

// LooksLikeBody reports whether a line is plainly RLE: it ends a row or the pattern.
func LooksLikeBody(line []byte) bool {
	body, after, hasEnd := bytes.Cut(line, []byte("!"))
	// People may shout at the end, as in "3o!!", but "!" at the start makes a comment.
	endsLine := hasEnd && (len(after) == 0 || len(body) > 0 && after[len(after)-1] == '!')
	if syntax.ConsistsOf(body, Alphabet) && (endsLine || bytes.IndexByte(body, '$') >= 0) {
		return true
	}
	return StartsWithPattern(line)
}

// StartsWithPattern reports whether a line starts with a whole pattern, as in the
// output of search programs: "bo$2bo$3o! period 4". A word such as "boo!" is not one.
func StartsWithPattern(line []byte) bool {
	body, _, hasEnd := bytes.Cut(line, []byte("!"))
	if !hasEnd || !syntax.ConsistsOf(body, "0123456789bo$.ABCDEFGH") || !bytes.ContainsAny(body, "oA") {
		return false
	}
	return len(body) == 1 || bytes.ContainsAny(body, "0123456789$")
}

// OnlyStartsBody reports whether a line that starts with c cannot be a header or a comment.
func OnlyStartsBody(c byte) bool { return strings.IndexByte("bo.A0123456789!", c) >= 0 }
