package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"life/engine/rule"
	"life/engine/soup"
	"life/pipe"
)

type soupFlags struct {
	Random decimal `group:"Input:" placeholder:"P" max:"1" help:"Start from random cells, each alive with probability P."`
	RNG    rngSeed `group:"Input:" placeholder:"N" name:"rng" help:"Which random cells: one N always gives the same."`
}

func (f soupFlags) given() bool { return f.Random.given || f.RNG.value != nil }

func (f soupFlags) probability() float64 { return f.Random.or(0.5) }

// seed chooses one, if need be, that is short to type and exact in JSON.
func (f soupFlags) seed() uint64 { return *cmp.Or(f.RNG.value, new(uint64(rand.Uint32()))) }

// recipeFlags give the soups that new writes and search runs.
type recipeFlags struct {
	Size     sizeValue     `group:"Input:" placeholder:"ROWS COLS" help:"The size of a soup, or of the part that a symmetry repeats; 16 by 16 by default."`
	Symmetry symmetryValue `group:"Input:" placeholder:"S" help:"A symmetry by Catagolue's name, such as C2_4, D2_+1 or D8_1; C1 is none."`
	Root     *string       `group:"Input:" placeholder:"TEXT" help:"Make Catagolue's soups of this root, numbered from 0 or --rng."`
	soupFlags
}

func (f recipeFlags) given() bool {
	return f.soupFlags.given() || f.Size != sizeValue{} || f.Symmetry != "" || f.Root != nil
}

// recipe takes the size to use if none is given.
func (f recipeFlags) recipe(cols, rows int64) (soup.Recipe, error) {
	r := soup.Recipe{
		Symmetry: cmp.Or(soup.Symmetry(f.Symmetry), soup.Asymmetric), Root: f.Root,
		Rows: cmp.Or(f.Size.rows, rows), Cols: cmp.Or(f.Size.cols, cols), Probability: f.probability(),
	}
	if r.Root != nil && (r.Rows != soup.RootSide || r.Cols != soup.RootSide || r.Probability != 0.5) {
		return r, badUsage("drop --root, or --size and --random", "the soups of a root are always 16 by 16, and half alive")
	}
	if r.Root != nil && !utf8.ValidString(*r.Root) {
		return r, badUsage("", "--root must be UTF-8 text, not %q", *r.Root)
	}
	if box := r.Box(); (rule.Grid{Cols: box.Cols(), Rows: box.Rows()}).Check() != nil {
		return r, badUsage("give a smaller --size", "with its symmetry a soup has %d rows of %d cells, past the limit of 2^20 a side and 2^30 in all", box.Rows(), box.Cols())
	}
	return r, nil
}

// first returns the number of the first soup.
func (f recipeFlags) first() uint64 {
	if f.Root != nil && f.RNG.value == nil {
		return 0
	}
	return f.seed()
}

// remakeCommand returns the command line that makes soup N of a search.
func (f setupFlags) remakeCommand(r *soup.Result) string {
	line := "life new soup"
	add := func(needed bool, flag, value string) {
		if !regexp.MustCompile(`^\w[\w+./-]*$`).MatchString(value) {
			flag, value = flag+"=", "'"+strings.ReplaceAll(value, "'", `'\''`)+"'"
		} else {
			flag += " "
		}
		if needed {
			line += " " + flag + value
		}
	}
	for _, folder := range f.Rules.list() {
		add(true, "--rules", folder)
	}
	if extensionOf(f.Rule.text) == "rule" {
		add(true, "--rule", f.Rule.text)
	} else {
		add(r.Rule != rule.Rule{}.String(), "--rule", r.Rule)
	}
	add(r.Symmetry != soup.Asymmetric, "--symmetry", string(r.Symmetry))
	add(r.Root != nil, "--root", *cmp.Or(r.Root, new("")))
	add(r.Probability != 0.5, "--random", fmt.Sprint(r.Probability))
	if r.Rows != pipe.DefaultSide || r.Cols != pipe.DefaultSide {
		line += fmt.Sprintf(" --size %d %d", r.Rows, r.Cols)
	}
	return line + " --rng N"
}

type symmetryValue string

func (symmetryValue) choices() []string { return soup.Symmetries() }

func (v *symmetryValue) Decode(ctx *kong.DecodeContext) error {
	names := v.choices()
	what := "one of " + strings.Join(names, ", ")
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
	if i < 0 {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	*v = symmetryValue(names[i])
	return nil
}
