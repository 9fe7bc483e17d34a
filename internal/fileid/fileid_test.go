//go:build unix

package fileid

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestNamesOfOneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		os.MkdirAll("d/deep", 0o777),
		os.WriteFile("d/a", nil, 0o666),
		os.WriteFile("d/b", nil, 0o666),
		os.Link("d/a", "hard"),
		os.Symlink("d/a", "soft"),
		os.Symlink("soft", "softer"),
		os.Symlink("d/deep", "down"),
		os.Symlink("d/new", "dangling"),
		os.Symlink("unmade", "nowhere"),
		os.Symlink("loop/loop", "loop"),
	)
	if err != nil {
		t.Fatal(err)
	}
	absolute, _ := filepath.Abs("d/a")
	for _, c := range []struct {
		a, b            string
		same, samePlace bool
	}{
		{"d/a", absolute, true, true},
		{"d/a", "softer", true, true},
		{"d/a", "hard", true, false},
		{"d/a", "down/../a", true, true},
		{"a", "down/../a", false, false},
		{"d/a", "unmade/../soft", true, true},
		{"d/new", "dangling", true, true},
		{"d/deep/new/x", "down/new/x", true, true},
		{"unmade/x", "nowhere/x", true, true},
		{"d/a", "d/b", false, false},
		{"d/new", "new", false, false},
		{"loop", "d/a", false, false},
		{"/dev/null", "/dev/null", false, false},
		{"", "", false, false},
	} {
		a, b := Of(c.a), Of(c.b)
		if a.Same(b) != c.same || a.SamePlace(b) != c.samePlace {
			t.Errorf("%s and %s: same is %t, and same place is %t", c.a, c.b, a.Same(b), a.SamePlace(b))
		}
		var index Index[string]
		index.Add(a, c.a)
		if (index.Nearest(b) != nil) != c.same || (index.AtPlace(b) != nil) != c.samePlace {
			t.Errorf("the index of %s has %q and %q for %s", c.a, index.Nearest(b), index.AtPlace(b), c.b)
		}
	}
	if !Of("down/x").IsIn(Of("d")) || Of("hard").IsIn(Of("d")) {
		t.Error("down/x lies in d, and hard does not")
	}
}

func TestLetterCaseFollowsTheFileSystem(t *testing.T) {
	t.Chdir(t.TempDir())
	foreseen := Of("new").Same(Of("NEW"))
	if err := os.WriteFile("new", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("NEW"); foreseen != (err == nil) {
		t.Errorf("same was %t, but looking for NEW gives %v", foreseen, err)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLetterCaseIsAskedOfTheSharedFolder(t *testing.T) {
	folder := t.TempDir() + "/"
	onlyThere := func(asked string) bool { return asked == folder }
	if !samePath(folder+"unmade/Out/a", folder+"unmade/out/A", onlyThere) {
		t.Error("the paths differ only in case, which their folder ignores")
	}
	if samePath(folder+"a", folder+"b", onlyThere) {
		t.Error("the paths differ in more than case")
	}
}
