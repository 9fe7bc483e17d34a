package report

import (
	"testing"

	"life/engine"
	"life/pipe/library"
)

func TestAnExpressionFindsOnlyTheKeysThatItReaches(t *testing.T) {
	const watched = shapePart | knownAsPart | measuresPart | isotropicPart | modPart
	glider, _ := library.Find("glider")
	for text, want := range map[string]part{
		`period == 4`:                          0,
		`period == 4 || shape != ""`:           0,
		`shape != ""`:                          shapePart,
		`known_as == "glider"`:                 knownAsPart,
		`stats.mod == 2`:                       modPart,
		`stats["mod"] == 2 && stats.heat == 4`: modPart | measuresPart,
		`stats.min_isotropic_rule != ""`:       isotropicPart,
		`let s = stats; s.mod == 2`:            measuresPart | isotropicPart | modPart,
	} {
		e, err := Compile(text, true)
		if err != nil {
			t.Fatal(err)
		}
		examiner := Examiner{Generations: 10, Horizon: 10}
		r := examiner.Begin(t.Context(), glider.Frame(), engine.Options{})
		if holds, err := e.Holds(r); !holds || err != nil {
			t.Errorf("%s gives %v, %v", text, holds, err)
		}
		if got := r.found & watched; got != want {
			t.Errorf("%s finds the parts %b, want %b", text, got, want)
		}
	}
}
