package pipe

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
)

// A Fate is what becomes of a pattern.
type Fate string

// The fates. Unsettled also counts, in a census, what does not repeat.
const (
	Extinct    Fate = "extinct"
	Still      Fate = "still"
	Oscillator Fate = "oscillator"
	Spaceship  Fate = "spaceship"
	Unsettled  Fate = "unsettled"
)

// A Finding is what a [Survey] learnt about one frame.
type Finding struct {
	Frame   Frame
	Cycle   engine.Cycle
	Apgcode string           // of the cycle, if it has one
	Census  map[string]int64 // by apgcode
}

// Fate returns what the finding's cycle amounts to.
func (f Finding) Fate() Fate {
	switch c := f.Cycle; {
	case c.Period == 0:
		return Unsettled
	case c.Move != cells.Point{}:
		return Spaceship
	case c.Period > 1:
		return Oscillator
	case c.First.Cells.Empty():
		return Extinct
	}
	return Still
}

// Speed returns a spaceship's speed as people write it, such as "c/4 diagonal".
func (f Finding) Speed() string {
	move := f.Cycle.Move
	along, across, period := max(move.X, -move.X), max(move.Y, -move.Y), f.Cycle.Period
	along, across = max(along, across), min(along, across)
	if along == 0 {
		return ""
	}
	if across != 0 && across != along {
		return fmt.Sprintf("(%d,%d)c/%d oblique", along, across, period)
	}
	divisor := along
	for rest := period; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	speed := "c"
	if along > divisor {
		speed = fmt.Sprint(along/divisor, speed)
	}
	if period > divisor {
		speed += fmt.Sprint("/", period/divisor)
	}
	if across == 0 {
		return speed + " orthogonal"
	}
	return speed + " diagonal"
}

// A Survey examines frames. It may be used by several goroutines.
type Survey struct {
	Fates       bool
	Generations int64 // how far to look for a fate
	Census      bool

	census engine.Census
	codes  sync.Map // from *engine.Cycle to its apgcode
	named  atomic.Int64
}

// Examine finds out about one frame.
func (s *Survey) Examine(ctx context.Context, f Frame, options engine.Options) (found Finding, err error) {
	found.Frame = f
	if s.Census {
		found.Census, err = s.count(ctx, f.Frame, options)
		if err != nil {
			return found, err
		}
	}
	if !s.Fates {
		return found, nil
	}
	found.Cycle, err = engine.Settle(ctx, f.Frame, s.Generations, options)
	if err != nil || found.Cycle.Period == 0 {
		return found, err
	}
	found.Apgcode, err = apgcodeOnPlane(ctx, found.Cycle, options)
	return found, err
}

// apgcodeOnPlane returns "" for a cycle that needs its grid's edges, or that a code cannot hold.
func apgcodeOnPlane(ctx context.Context, c engine.Cycle, options engine.Options) (code string, err error) {
	if r := c.First.Rule; !r.Grid().IsPlane() {
		c.First.Rule = r.WithGrid(rule.Grid{})
		if r.BirthOnZero() {
			return "", nil
		}
		const longest = 1000
		period := c.Period
		c, err = engine.Recur(ctx, c.First, min(period, longest), options)
		if err != nil || c.Period == 0 || period%c.Period != 0 {
			return "", err
		}
	}
	code, err = format.ApgcodeOf(ctx, c)
	if _, refused := errors.AsType[*format.Error](err); refused {
		return "", nil
	}
	return code, err
}

func (s *Survey) count(ctx context.Context, f engine.Frame, options engine.Options) (map[string]int64, error) {
	if f.Rule.States() > 2 {
		return nil, fmt.Errorf("a census names objects by apgcode, which cannot hold the decaying states of rule %s", f.Rule)
	}
	objects, unsettled, err := s.census.Take(ctx, f, options)
	counts := map[string]int64{}
	if unsettled > 0 {
		counts[string(Unsettled)] = int64(unsettled)
	}
	for _, object := range objects {
		code, known := s.codes.Load(object)
		if !known && err == nil {
			const mostNamed = 1 << 16
			code, err = format.ApgcodeOf(ctx, *object)
			if err == nil && s.named.Add(1) < mostNamed {
				s.codes.Store(object, code)
			}
		}
		if err != nil {
			break
		}
		counts[code.(string)]++
	}
	return counts, err
}

// CommonName returns what people call an object of Conway's rule, or "".
func CommonName(apgcode string) string {
	for _, known := range commonNames {
		if known.code == apgcode {
			return known.name
		}
	}
	return ""
}

var commonNames = [...]struct{ code, name string }{
	{"xs4_33", "block"}, {"xs4_252", "tub"}, {"xs5_253", "boat"}, {"xs6_696", "beehive"}, {"xs6_356", "ship"},
	{"xs6_25a4", "barge"}, {"xs6_39c", "aircraft carrier"}, {"xs6_bd", "snake"}, {"xs7_2596", "loaf"},
	{"xs7_25ac", "long boat"}, {"xs7_178c", "eater"}, {"xs8_6996", "pond"}, {"xs8_69ic", "mango"},
	{"xs8_35ac", "long ship"}, {"xs8_25ak8", "long barge"}, {"xs8_3pm", "shillelagh"}, {"xs9_31ego", "integral sign"},
	{"xs10_g8o652z01", "boat-tie"}, {"xs12_g8o653z11", "ship-tie"}, {"xs14_g88m952z121", "half-bakery"},
	{"xs14_69bqic", "paperclip"}, {"xs16_g88m996z1221", "bi-pond"},
	{"xp2_7", "blinker"}, {"xp2_7e", "toad"}, {"xp2_318c", "beacon"}, {"xp2_2a54", "clock"},
	{"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"}, {"xp8_gk2gb3z11", "figure eight"},
	{"xp15_4r4z4r4", "pentadecathlon"},
	{"xq4_153", "glider"}, {"xq4_6frc", "lightweight spaceship"}, {"xq4_27dee6", "middleweight spaceship"},
	{"xq4_27deee6", "heavyweight spaceship"},
}
