package cli

import (
	"cmp"
	"math/rand/v2"
)

type soupFlags struct {
	Random decimal `group:"Input:" placeholder:"P" max:"1" help:"Start from random cells, each alive with probability P."`
	RNG    rngSeed `group:"Input:" placeholder:"N" name:"rng" help:"Which random cells: one N always gives the same."`
}

func (f soupFlags) given() bool { return f.Random.given || f.RNG.value != nil }

func (f soupFlags) probability() float64 { return f.Random.or(0.5) }

// seed chooses one, if need be, that is short to type and exact in JSON.
func (f soupFlags) seed() uint64 { return *cmp.Or(f.RNG.value, new(uint64(rand.Uint32()))) }
