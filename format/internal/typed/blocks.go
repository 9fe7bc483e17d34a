package typed

// A Block is a run of rows that stood directly below one another in the file.
// A blank line or a comment comes between two blocks.
type Block struct {
	Top  int64 // its first row, counted from the top of the drawing
	Rows int64
	Line int // where it starts, as in [Source]
}

// Blocks divides the rows into blocks. After [Guess], it describes the rows that were read.
func (d *Drawing) Blocks() (blocks []Block) {
	var above line // the last row so far
	for y, l := range d.lines {
		if l.blank() {
			continue
		}
		if len(blocks) == 0 || l.number != above.number+1 {
			blocks = append(blocks, Block{Top: int64(y), Line: int(l.number)})
		}
		blocks[len(blocks)-1].Rows++
		above = l
	}
	return blocks
}

// EndsInBlockOf reports whether the last block has exactly so many lines. Blank
// lines may follow it.
func (d *Drawing) EndsInBlockOf(rows int64) bool {
	end := d.lenWithoutTrailingBlanks()
	start := end
	for start > 0 && !d.lines[start-1].blank() {
		start--
		if start > 0 && d.lines[start-1].number+1 != d.lines[start].number {
			break
		}
	}
	return rows > 0 && int64(end-start) == rows
}
