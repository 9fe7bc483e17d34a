package check

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets this binary stand in for a student's program, as in:
//
//	check.test student GENERATIONS FAULT...
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "student" {
		student(os.Args[3:]).main(os.Args[2])
		return
	}
	// Under the race detector each run would otherwise sleep a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A student is a Life program with the faults that it names. It shares no code with the checker.
type student []string

func (s student) has(fault string) bool { return slices.Contains(s, fault) }

func (s student) main(generationsArg string) {
	s.misbehave()
	var grid [][]byte
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		grid = append(grid, []byte(lines.Text()))
	}
	if s.has("crash-in-corner") && grid[len(grid)-1][0] == 'x' {
		fmt.Fprintln(os.Stderr, "\x1b[31mIndexError\x1b[0m: out of range\a")
		os.Exit(3)
	}
	generations, _ := strconv.Atoi(generationsArg)
	if s.has("one-more") {
		generations++
	}
	if s.has("one-fewer") {
		generations--
	}
	for range generations {
		grid = s.step(grid)
	}
	s.print(grid)
}

func (s student) misbehave() {
	switch {
	case s.has("crash-at-once"):
		os.Exit(2)
	case s.has("hang"):
		time.Sleep(time.Hour)
	case s.has("flood"):
		for block := strings.Repeat("x\n", 1<<16); ; {
			_, _ = io.WriteString(os.Stdout, block)
		}
	case s.has("deaf"):
		os.Stdin.Close()
		fmt.Println("Hello, world!")
		os.Exit(0)
	case s.has("fork"):
		// The child keeps stdout open, and would outlive this program.
		child := exec.Command(os.Args[0], "student", "1", "hang")
		child.Stdout = os.Stdout
		if child.Start() != nil {
			os.Exit(4)
		}
	}
}

func (s student) step(grid [][]byte) [][]byte {
	next := grid
	if !s.has("in-place") {
		next = nil
		for _, row := range grid {
			next = append(next, slices.Clone(row))
		}
	}
	for y := range grid {
		for x := range grid[y] {
			onBorder := y == 0 || x == 0 || y == len(grid)-1 || x == len(grid[y])-1
			if onBorder && s.has("frozen-border") {
				continue
			}
			next[y][x] = s.fate(grid[y][x], s.neighbours(grid, y, x))
		}
	}
	if s.has("dead-corner") {
		next[0][0] = 'o'
	}
	return next
}

func (s student) fate(cell byte, neighbours int) byte {
	lives := neighbours == 3 || neighbours == 2 && cell == 'x'
	wronglyBorn := s.has("highlife") && neighbours == 6 && cell == 'o'
	wronglySurvives := s.has("survives-eight") && neighbours == 8 && cell == 'x'
	if lives || wronglyBorn || wronglySurvives {
		return 'x'
	}
	return 'o'
}

func (s student) neighbours(grid [][]byte, y, x int) (count int) {
	rows, cols := len(grid), len(grid[0])
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			skipsItself := dy == 0 && dx == 0 && !s.has("counts-itself")
			isForgotten := dy == 1 && dx == 1 && s.has("forgets-one")
			if skipsItself || isForgotten {
				continue
			}
			row, col := y+dy, x+dx
			if s.has("wraps") || s.has("python") && row < rows && col < cols {
				row, col = (row+rows)%rows, (col+cols)%cols
			}
			inside := row >= 0 && row < rows && col >= 0 && col < cols
			if inside && grid[row][col] == 'x' {
				count++
			}
		}
	}
	return count
}

func (s student) print(grid [][]byte) {
	if s.has("transposed") {
		columns := make([][]byte, len(grid[0]))
		for _, row := range grid {
			for x, cell := range row {
				columns[x] = append(columns[x], cell)
			}
		}
		grid = columns
	}
	if s.has("upside-down") {
		slices.Reverse(grid)
	}
	if s.has("loses-a-row") {
		grid = grid[1:]
	}
	var text strings.Builder
	for _, row := range grid {
		fmt.Fprintf(&text, "%s\n", row)
	}
	fmt.Print(text.String())
}
