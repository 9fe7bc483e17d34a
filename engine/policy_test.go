package engine

import (
	"math"
	"slices"
	"testing"
)

// A job is made-up measurements of a pattern, in seconds.
type job struct {
	name        string
	start       Algorithm
	generations int64
	tiles       float64
	tilePace    float64
	// hashStep is HashLife's time for a step of n generations from the given one.
	hashStep func(generation, n float64) float64
}

func hashLifePolicy() policy { return policy{challengers: []Algorithm{HashLife}} }

// A simulation is a job under way.
type simulation struct {
	job
	active  Algorithm
	left    int64 // generations
	seconds float64
	moves   int

	// HashLife's steps double, and one that is cut short is resumed.
	step   int64
	worked float64 // the time spent on the current step
}

const firstStep = 32

func (s *simulation) moveTo(a Algorithm) {
	if a == s.active {
		return
	}
	s.active = a
	s.step = firstStep
	s.worked = 0
	s.moves++
	s.seconds += s.tiles * tileMove / 2
}

// work takes a turn of about the given length.
func (s *simulation) work(seconds float64) turn {
	t := turn{seconds: seconds}
	step := min(s.step, s.left)
	needed := s.hashStep(float64(s.generations-s.left), float64(step)) - s.worked
	switch {
	case s.active == Tiles:
		t.done = min(int64(math.Ceil(seconds/s.tilePace)), s.left)
		t.seconds = float64(t.done) * s.tilePace
	case needed <= seconds:
		t.seconds = needed
		t.done = step
		s.step *= 2
		s.worked = 0
	default:
		s.worked += seconds
	}
	s.seconds += t.seconds
	s.left -= t.done
	t.left = s.left
	return t
}

// simulate returns how long the job takes, and how often the pattern moves.
func (j job) simulate(forced Algorithm) (seconds float64, moves int) {
	p := hashLifePolicy()
	s := simulation{job: j, active: j.start, left: j.generations, step: firstStep}
	if forced != Auto {
		s.moveTo(forced)
	}
	const giveUpAfter = 1e3 // seconds
	for s.left > 0 && s.seconds < giveUpAfter {
		t := s.work(min(p.turnLength(s.active), timeSlice.Seconds()))
		switch {
		case forced != Auto || s.left == 0:
		case s.active == Tiles:
			s.moveTo(p.afterTiles(t, j.tiles, 0.25))
		default:
			s.moveTo(p.afterChallenger(HashLife, t, func() float64 { return j.tiles }))
		}
	}
	return s.seconds, s.moves
}

// linear makes a step of HashLife take a fixed time, plus a time for each generation.
func linear(fixed, each float64) func(_, n float64) float64 {
	return func(_, n float64) float64 { return fixed + each*n }
}

// chaoticWhen makes HashLife slow at some generations, and all but free at the others.
func chaoticWhen(chaotic func(generation float64) bool) func(generation, n float64) float64 {
	return func(generation, n float64) float64 {
		if chaotic(generation) {
			return n * 1e-3
		}
		return 1e-3
	}
}

var jobs = []job{
	{"a giant whose every step is slow", HashLife, 1 << 14, 365_000, 15e-3, linear(0.28, 0)},
	{"a giant that HashLife runs twice as fast", HashLife, 1 << 12, 19_000, 0.5e-3, linear(0.02, 0.2e-3)},
	{"a giant that HashLife runs barely faster", HashLife, 1 << 10, 33_000, 0.9e-3, linear(0.03, 0.7e-3)},
	{"a soup that comes as a tree", HashLife, 10_000, 2000, 30e-6, linear(0, 2e-3)},
	{"a short soup", Tiles, 1000, 2000, 30e-6, linear(0, 2e-3)},
	{"a soup that never calms down", Tiles, 1e6, 2000, 30e-6, linear(0, 2e-3)},
	{"a machine that comes as rows", Tiles, 1 << 30, 1500, 20e-6, linear(6e-3, 0)},
	{"a soup that calms down", Tiles, 1 << 30, 2000, 30e-6, chaoticWhen(func(g float64) bool { return g < 5000 })},
	{"order that turns chaotic", HashLife, 1e6, 2000, 30e-6, chaoticWhen(func(g float64) bool { return g > 5000 })},
}

func TestPolicyStaysNearTheBetterAlgorithm(t *testing.T) {
	for _, j := range jobs {
		tiles, _ := j.simulate(Tiles)
		hashLife, _ := j.simulate(HashLife)
		if got, moves := j.simulate(Auto); got > 1.3*min(tiles, hashLife) {
			t.Errorf("%s takes %.3g s and %d moves; tiles take %.3g s and HashLife %.3g s", j.name, got, moves, tiles, hashLife)
		}
	}
}

func TestPolicyLeavesWorkWhereItIsBest(t *testing.T) {
	for _, j := range []job{jobs[0], jobs[1], jobs[2], jobs[4]} {
		if _, moves := j.simulate(Auto); moves > 0 {
			t.Errorf("%s moves %d times", j.name, moves)
		}
	}
}

func TestASecondChallengerIsTriedOnlyWhereTheFirstDoesBadly(t *testing.T) {
	const second Algorithm = "second"
	for _, c := range []struct {
		fast Algorithm
		want []Algorithm
	}{
		{HashLife, []Algorithm{Tiles, HashLife}},
		{second, []Algorithm{Tiles, HashLife, second}},
		{Tiles, []Algorithm{Tiles, HashLife, second, Tiles}},
	} {
		p := policy{challengers: []Algorithm{HashLife, second}}
		turns := []Algorithm{Tiles}
		for range 12 {
			active := turns[len(turns)-1]
			t := turn{seconds: 0.001, done: 100, left: 1e9}
			if active == Tiles {
				turns = append(turns, p.afterTiles(t, 100, 0.25))
				continue
			}
			t.seconds = 1
			if active == c.fast {
				t.done = 1e6
			}
			turns = append(turns, p.afterChallenger(active, t, func() float64 { return 100 }))
		}
		got := slices.Compact(turns)
		got = got[:min(len(got), 4)] // After those, the trials begin again.
		if !slices.Equal(got, c.want) {
			t.Errorf("where %s is fastest, the turns go to %v", c.fast, got)
		}
	}
}

func TestPolicyIgnoresATurnThatWasHeldUp(t *testing.T) {
	p := hashLifePolicy()
	for _, seconds := range []float64{0.001, 0.001, 0.1, 0.001} {
		if p.afterTiles(turn{seconds, 1000, 20_000}, 100, 0.25) != Tiles {
			t.Fatalf("a turn of %g s led to a trial, with 0.02 s of work left", seconds)
		}
	}
}

// firstTrial returns after how many milliseconds of tiles a pattern gets a trial.
func firstTrial(measure func(milliseconds float64) (tiles, activity float64)) float64 {
	p := hashLifePolicy()
	for now := 1.0; now < 1000; now++ {
		tiles, activity := measure(now)
		if p.afterTiles(turn{0.001, 100, 100_000}, tiles, activity) == HashLife {
			return now
		}
	}
	return math.Inf(1)
}

func TestOnlyWhatIsCalmingDownWaitsForATrial(t *testing.T) {
	calming := firstTrial(func(now float64) (float64, float64) { return 2000, 0.25 * math.Pow(0.97, now) })
	steady := firstTrial(func(float64) (float64, float64) { return 2000, 0.25 })
	breeder := firstTrial(func(now float64) (float64, float64) { return 220 * now, 0.1 })
	if calming < 40 || steady > calming/2 || breeder > steady {
		t.Errorf("a soup waits for %g ms, a machine for %g and a breeder for %g", calming, steady, breeder)
	}
}

// Few of a spacefiller's tiles are active, and ever fewer, so its pace promises a short job.
func TestASpacefillerGetsATrial(t *testing.T) {
	p := hashLifePolicy()
	for generation := int64(200); generation < 3000; generation += 200 {
		g := float64(generation)
		if p.afterTiles(turn{200 * g * 2e-9, 200, 30_000 - generation}, g*g/1000, min(50/g, 0.05)) == HashLife {
			return
		}
	}
	t.Error("it is still on tiles at generation 3000")
}
