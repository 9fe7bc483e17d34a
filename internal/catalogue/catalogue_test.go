package catalogue

import (
	"strconv"
	"strings"
	"testing"
)

func TestEachNameAndCodeLeadsBackToItsObject(t *testing.T) {
	count := 0
	for object := range All() {
		count++
		if name := NameOf(object.Apgcode); name != object.Name {
			t.Errorf("%s is named both %q and %q", object.Apgcode, name, object.Name)
		}
		for _, name := range append([]string{object.Name}, object.Aliases...) {
			for _, spelling := range []string{name, ShellWord(name), strings.ToUpper(withoutPunctuation(name))} {
				if found, _ := Find(spelling); found.Apgcode != object.Apgcode {
					t.Errorf("%q finds %q, want %q", spelling, found.Name, object.Name)
				}
			}
			if _, err := strconv.ParseFloat(withoutPunctuation(name), 64); err == nil {
				t.Errorf("%q could be mistaken for a number of generations", name)
			}
		}
	}
	if count < 200 {
		t.Errorf("there are only %d objects", count)
	}
}

func TestPathsAreNotNames(t *testing.T) {
	for _, path := range []string{"", "-", "./glider", ".glider", "glider/", "glider.rle", "bi/block", "eater.2"} {
		if object, found := Find(path); found {
			t.Errorf("%q finds %q", path, object.Name)
		}
	}
}

func TestShellWord(t *testing.T) {
	for name, want := range map[string]string{"Kok's galaxy": "koks-galaxy", "$rats": "rats", "T-nosed p4": "t-nosed-p4"} {
		if got := ShellWord(name); got != want {
			t.Errorf("ShellWord(%q) = %q, want %q", name, got, want)
		}
	}
}
