//go:build unix

package pipe

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchSurvivesEveryKindOfSave(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	folder := filepath.Join(root, "folder")
	link := filepath.Join(root, "link.txt")
	file := filepath.Join(folder, "pattern.txt")
	check := func(errs ...error) {
		t.Helper()
		for _, err := range errs {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	write := func(name, text string) error { return os.WriteFile(name, []byte(text), 0o666) }
	check(os.Mkdir(folder, 0o777), write(file, "x"), os.Symlink(filepath.Join("folder", "pattern.txt"), link))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	// A run of up to four cells lasts until a save cancels it. Larger ones end at once.
	endless := func(ctx context.Context, in Stream) Stream {
		return expand(in, func(f Frame, emit func(Frame) error) error {
			if err := emit(f); err != nil || f.Cells.Population().Int64() > 4 {
				return err
			}
			<-ctx.Done()
			return ctx.Err()
		})
	}
	script := []struct {
		want string
		then func()
	}{
		{"rev 1, 1 cells", func() { check(write(file, "xx")) }},
		{"rev 2, 2 cells", func() { check(write(file+".new", "xxx"), os.Rename(file+".new", file)) }},
		{"rev 3, 3 cells", func() { check(os.Rename(file, file+"~"), write(file, "xxxx")) }},
		{"rev 4, 4 cells", func() {
			check(write(file, "xxxx")) // The same content is no new save.
			time.Sleep(60 * time.Millisecond)
			check(write(file, "xx\nxq"))
		}},
		{"link.txt:2:2: 'q' is not a cell", func() { check(write(file, "xxxxx")) }},
		{"rev 6, 5 cells", func() { check(os.RemoveAll(folder)) }},
		{"no such file or directory; waiting", func() { check(os.Mkdir(folder, 0o777), write(file, "xxxxx")) }},
		{"withdrawn", func() { check(write(file, "xxxxxx")) }},
		{"rev 7, 6 cells", func() { check(write(file+"2", "x"), os.Remove(link), os.Symlink(file+"2", link)) }},
		{"rev 8, 1 cells", nil},
	}
	for f, err := range (Source{}).Watch(ctx, link, endless) {
		got := fmt.Sprintf("rev %d, %s cells", f.Revision, f.Cells.Population())
		if notice, ok := AsNotice(err); ok && notice.Cause == nil {
			got = "withdrawn"
		} else if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, script[0].want) {
			t.Fatalf("got %q, want %q", got, script[0].want)
		}
		if script[0].then == nil {
			return
		}
		script[0].then()
		script = script[1:]
	}
	t.Fatal("the watch ended")
}
