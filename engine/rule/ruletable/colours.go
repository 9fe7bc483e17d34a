package ruletable

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

// parseColours reads a @COLORS section. A line of four numbers is a state and its red, green
// and blue. A line of six is the two ends of a gradient over the states above 0. As in Golly,
// any other line is a remark. It also returns the section without its remarks.
func parseColours(s *section, states int) (map[int]color.RGBA, *section) {
	colours := map[int]color.RGBA{}
	plain := &section{name: s.name}
	for _, l := range s.lines {
		numbers := leadingBytes(l, 6)
		switch {
		case len(numbers) == 6:
			for state := 1; state < states; state++ {
				colours[state] = blend(numbers[:3], numbers[3:], state-1, max(states-2, 1))
			}
		case len(numbers) >= 4 && int(numbers[0]) < states:
			colours[int(numbers[0])] = color.RGBA{numbers[1], numbers[2], numbers[3], 0xff}
		default:
			continue
		}
		plain.lines = append(plain.lines, line{code: strings.Trim(fmt.Sprintf("%d", numbers), "[]")})
	}
	return colours, plain
}

// leadingBytes returns the numbers from 0 to 255 that start a line, but no more than most of them.
func leadingBytes(l line, most int) (numbers []uint8) {
	for _, w := range l.words(nil) {
		n, err := strconv.ParseUint(w.text, 10, 8)
		if err != nil || len(numbers) == most {
			break
		}
		numbers = append(numbers, uint8(n))
	}
	return numbers
}

// blend returns the colour that is step/steps of the way between two that are given as red, green and blue.
func blend(from, to []uint8, step, steps int) color.RGBA {
	channel := func(i int) uint8 {
		difference := int(to[i]) - int(from[i])
		return uint8(int(from[i]) + difference*step/steps)
	}
	return color.RGBA{channel(0), channel(1), channel(2), 0xff}
}
