package cli

import (
	"io"
	"math/rand/v2"
	"reflect"
	"testing"
)

// sameValue is reflect.DeepEqual, but takes functions with the same code as equal.
func sameValue(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Func:
		return a.Pointer() == b.Pointer()
	case reflect.Pointer:
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && sameValue(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if !sameValue(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = sameValue(a.Index(i), b.Index(i))
		}
		return same
	}
	return a.Equal(b)
}

func TestPlainLinesMeanWhatKongSays(t *testing.T) {
	values := []string{
		"", "-", "--", "0", "1", "90", "-1", "1e9", "0.5", "2,3", "1,2,3,4", "4...8", "a.rle", "a,b", "caf\xe9", "true",
		"rle", "auto", "bash", "glider", "B36/S23", "gen=3", "vertical", "512M", "D2_+1", "-x", "--Last", "--keepgoing", "-n1",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, e := range append(commands(), optionsEntry()) {
		parser, err := e.parser(e.create(), io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		flags := []string{"bash"} // an operand that any command takes
		for _, flag := range parser.Model.Flags {
			flags = append(flags, "--"+flag.Name, "-"+string(flag.Short))
		}
		plain := 0
		for range 600 {
			var args []string
			for range random.IntN(4) {
				args = append(args, flags[random.IntN(len(flags))])
				for range random.IntN(3) {
					args = append(args, values[random.IntN(len(values))])
				}
			}
			got := e.create()
			if !parsePlain(got, args) {
				continue
			}
			plain++
			if want, err := e.parseWithModel(args); err != nil || !sameValue(reflect.ValueOf(got), reflect.ValueOf(want)) {
				t.Fatalf("%s %q: got %+v, but Kong gives %+v, %v", e.title(), args, got, want, err)
			}
		}
		if plain == 0 {
			t.Errorf("%s: no line was plain", e.title())
		}
	}
}
