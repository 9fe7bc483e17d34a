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

	"life/cli/internal/shell"
	"life/engine/rule"
	"life/engine/soup"
	"life/internal/plural"
	"life/pipe"
)

// usualProbability is the chance that a cell of a soup is alive, without --random.
const usualProbability = 0.5

type soupFlags struct {
	Random decimal `group:"Soups:" placeholder:"P" max:"1" help:"Start from random cells, each alive with probability P."`
	RNG    rngSeed `group:"Soups:" placeholder:"N" name:"rng" help:"Choose which random cells. One N always gives the same ones."`
}

func (f soupFlags) asksForSoup() bool { return f.Random.given || f.RNG.value != nil }

func (f soupFlags) probability() float64 { return f.Random.or(usualProbability) }

// seed returns --rng, or else a random number. That has only 32 bits, so that it
// is short to type and exact in JSON.
func (f soupFlags) seed() uint64 {
	if f.RNG.value != nil {
		return *f.RNG.value
	}
	return uint64(rand.Uint32())
}

// recipeFlags give the soups that new writes and search runs.
type recipeFlags struct {
	Size     sizeValue     `group:"Soups:" placeholder:"ROWS COLS" help:"The size of a soup: 16 by 16 by default. With --symmetry, the soup is several copies of a part of this size."`
	Symmetry symmetryValue `group:"Soups:" placeholder:"S" help:"Make the soups symmetric; C1 is no symmetry."`
	Root     *string       `group:"Soups:" placeholder:"TEXT" help:"Make the soups that the website Catagolue makes from this text."`
	soupFlags
}

func (f recipeFlags) asksForSoup() bool {
	return f.soupFlags.asksForSoup() || f.Size != sizeValue{} || f.Symmetry != "" || f.Root != nil
}

// recipe checks the flags. The soups have cols by rows cells, unless --size is given.
func (f recipeFlags) recipe(cols, rows int64) (soup.Recipe, error) {
	r := soup.Recipe{
		Symmetry:    cmp.Or(soup.Symmetry(f.Symmetry), soup.Asymmetric),
		Root:        f.Root,
		Rows:        cmp.Or(f.Size.rows, rows),
		Cols:        cmp.Or(f.Size.cols, cols),
		Probability: f.probability(),
	}
	isLikeCatagolue := r.Rows == soup.RootSide && r.Cols == soup.RootSide && r.Probability == usualProbability
	if r.Root != nil && !isLikeCatagolue {
		return r, badUsage("drop --root, or --size and --random", "the soups of a root are always 16 by 16, and half alive")
	}
	if r.Root != nil && !utf8.ValidString(*r.Root) {
		return r, badUsage("", "--root must be UTF-8 text, not %q", *r.Root)
	}
	box := r.Box()
	grid := rule.Grid{Cols: box.Cols(), Rows: box.Rows()}
	if grid.Check() != nil {
		return r, badUsage("give a smaller --size",
			"with its symmetry a soup has %s of %s, past the limit of 2^20 a side and 2^30 in all",
			plural.Count(box.Rows(), "row"), plural.Count(box.Cols(), "cell"))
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
	words := []string{"life new soup"}
	for _, folder := range f.Rules.list() {
		words = append(words, typedFlag("--rules", folder))
	}
	switch conway := (rule.Rule{}).String(); {
	case extensionOf(f.Rule.text) == "rule":
		// The result has only the table's name, by which its file might not be found.
		words = append(words, typedFlag("--rule", f.Rule.text))
	case r.Rule != conway:
		words = append(words, typedFlag("--rule", r.Rule))
	}
	if r.Symmetry != soup.Asymmetric {
		words = append(words, typedFlag("--symmetry", string(r.Symmetry)))
	}
	if r.Root != nil {
		words = append(words, typedFlag("--root", *r.Root))
	}
	if r.Probability != usualProbability {
		words = append(words, typedFlag("--random", fmt.Sprint(r.Probability)))
	}
	if r.Rows != pipe.DefaultSide || r.Cols != pipe.DefaultSide {
		words = append(words, fmt.Sprintf("--size %d %d", r.Rows, r.Cols))
	}
	words = append(words, "--rng N")
	return strings.Join(words, " ")
}

// typedFlag writes a flag and its value for a shell. An unusual value is quoted,
// and joined with "=" in case it starts with a hyphen.
func typedFlag(flag, value string) string {
	plainWord := regexp.MustCompile(`^\w[\w+./-]*$`)
	if plainWord.MatchString(value) {
		return flag + " " + value
	}
	return flag + "=" + shell.Quote(value)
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
