package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAnUnnamedFileAppearsOnlyWhenCommitted(t *testing.T) {
	for _, overtaken := range []bool{false, true} {
		folder := t.TempDir()
		name := filepath.Join(folder, "a.rle")
		file, ok := CreateUnnamed(name)
		if !ok {
			t.Skip("this file system has no unnamed files")
		}
		_, err := io.WriteString(file, "new")
		if entries, _ := os.ReadDir(folder); len(entries) > 0 {
			t.Errorf("%s is there before the commit", entries[0].Name())
		}
		if overtaken {
			err = errors.Join(err, os.WriteFile(name, []byte("another's"), 0o600))
		}
		if err := errors.Join(err, file.Commit(nil)); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(name)
		if entries, _ := os.ReadDir(folder); string(got) != "new" || len(entries) != 1 {
			t.Errorf("overtaken %v: got %q, in one of %d files", overtaken, got, len(entries))
		}
		if _, ok := CreateUnnamed(name); ok {
			t.Error("a file that exists would lose its owner and mode")
		}
	}
}
