//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// verbs times transform and select beside convert, on the same stream.
func (b *bench) verbs() error {
	fmt.Print("\n| Stream | `convert` | `--rotate 90` | `--flip horizontal --move 3,5` | `--crop` | `select` |\n|---|--:|--:|--:|--:|--:|\n")
	stream := b.file("stream")
	for _, s := range []struct{ name, source string }{
		{"A 512² soup as `rle`, 500 frames", "new soup --size 512 512 --rng 1 | %[1]s run -n 499 --to rle"},
		{"Gosper's gun as `rle`, 3,000", "run -n 2999 --to rle gosper-gun"},
		{"A 256² torus as `grid`, 1,500", "run -n 1499 --rng 1 --dimensions 256 256 --periodic"},
		{"A glider as `grid`, 30,000", "run -n 29999 glider"},
	} {
		if err := runAll(shell("%[1]s "+s.source+" > %[2]s", b.life, stream)); err != nil {
			return err
		}
		r, err := race(b.rounds, command{b.life, "convert", stream},
			command{b.life, "transform", "--rotate", "90", stream},
			command{b.life, "transform", "--flip", "horizontal", "--move", "3,5", stream},
			command{b.life, "transform", "--crop", "1,1,1e4,1e4", stream},
			command{b.life, "select", "population > 0", stream})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %.2f× | %.2f× | %.2f× | %.2f× |\n", s.name, brief(r[0].time), r[1].over(r[0]), r[2].over(r[0]), r[3].over(r[0]), r[4].over(r[0]))
	}

	gun := b.file("gun.mc")
	if err := runAll(command{b.life, "step", "-n", "1e12", "gosper-gun", "-o", gun}); err != nil {
		return err
	}
	r, err := race(b.rounds, shell("%[1]s transform --rotate 90 --move 12345,-77 --crop -1e11,0,1e12,1e11 %[2]s | %[1]s merge - %[2]s@7,3", b.life, gun))
	if err == nil {
		fmt.Printf("\nThe gun at generation 10^12, turned, moved, cropped and merged: %s.\n", brief(r[0].time))
	}
	return err
}

// wholeFolder converts the corpus's collection in one command, and in a shell loop.
func (b *bench) wholeFolder() error {
	if b.corpus == "" {
		fmt.Fprintln(os.Stderr, "bench: leaving out the folder, since LIFE_CORPUS is not set")
		return nil
	}
	if err := runAll(command{"tar", "-xzf", filepath.Join(b.corpus, "lifewiki.tar.gz"), "-C", b.folder}); err != nil {
		return err
	}
	// Many of its patterns are there in two formats, so the files are numbered.
	const start = "cd %s && out=$(mktemp -d ./out.XXXXXX) && "
	r, err := race(1,
		shell(start+`n=0; for f in lifewiki/*/*; do %s convert "$f" -o $out/$n.rle; n=$((n+1)); done`, b.folder, b.life),
		shell(start+`%s convert lifewiki -o "$out/{n}.rle"`, b.folder, b.life))
	if err == nil {
		fmt.Printf("\nThe collection's files as RLE: %s in one command, %.3g× as fast as a shell loop.\n", brief(r[1].time), r[0].over(r[1]))
	}
	return err
}
