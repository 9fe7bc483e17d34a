package pipe

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"life/pipe/rulefiles"
)

func TestWatchFollowsTheTable(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	table := func(states string) string {
		return "@RULE Mine\n@TABLE\nn_states:" + states + "\nneighborhood:Moore\nsymmetries:none\n"
	}
	write("start.rle", "x = 1, y = 1, rule = Mine\nA!\n")
	// Each step is what the watch must yield next, and the file to write after that.
	script := []struct{ want, file, text string }{
		{"there is no Mine.rule", "Mine.rule", table("3")},
		{"rev 2, 3 states", "Mine.rule", table("many")},
		{"Mine.rule:3:10: expected", "Mine.rule", table("12")},
		{"rev 4, 12 states", "start.rle", "x = 1, y = 1, rule = Mine\nB!\n"},
		{"rev 5, 12 states", "", ""},
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	endless := func(ctx context.Context, in Stream) Stream {
		return expand(in, func(f Frame, emit func(Frame) error) error {
			if err := emit(f); err != nil {
				return err
			}
			<-ctx.Done()
			return ctx.Err()
		})
	}
	for f, err := range (Source{Tables: &rulefiles.Finder{}}).Watch(ctx, filepath.Join(folder, "start.rle"), endless) {
		got := fmt.Sprintf("rev %d, %d states, %v", f.Revision, f.Rule.States(), err)
		if !strings.Contains(got, script[0].want) {
			t.Fatalf("got %q, want %q", got, script[0].want)
		}
		if len(script) == 1 {
			return
		}
		write(script[0].file, script[0].text)
		script = script[1:]
	}
	t.Fatal("the watch ended")
}
