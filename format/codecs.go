package format

import "life/engine"

// A codec is all that the program knows about one format. It needs a name, a title,
// a successor, and at least one of read and write. The rest is optional.
type codec struct {
	name       Format
	extensions []string // the first is for new files
	versionOf  Format   // the format whose extension it shares, if it has none of its own
	successor  Format   // what it becomes when no output format is asked for
	keeps      Keeps
	traits     Traits

	// read fills in the draft from the input, and stops at the end of the frame.
	read func(*draft) error
	// write appends one frame to the writer's text.
	write func(*Writer, engine.Frame) error
	// fits names the limit that a frame is past, or returns "" if it can be written.
	// It is needed only if the limit differs from that of a list of cells.
	fits func(engine.Frame) string

	// signature reports whether a line begins a frame. It gets no blank line, and no indent.
	// No line may match two formats.
	signature func(line []byte) bool
	// guess reports whether a frame with no signature is in this format. The rows are
	// asked in order, and a frame that none of them claims is some kind of drawing.
	guess func(*draft, preview) bool
	// mayBeProse reports whether a line with the signature may be a sentence all the
	// same. It is asked only where any text is allowed, as after RLE.
	mayBeProse func(line []byte) bool
	// openings are the first lines that write gives a frame, with "%" for each value.
	// Nobody types those, so such a frame was cut off if its end is missing.
	openings []string

	allowsTitle bool // text above a frame is skipped, even if the user named the format
	endsInMark  bool // a frame is whole only with its end mark, since no header counts its cells
	tree        bool // it stores equal squares once, so it can hold any number of cells
}

// codecs has a row for each format, in the order that help lists them.
var codecs []codec

// The readers look up signatures in the table that lists them. Go allows such a
// cycle only if the table is filled in by a function.
func init() {
	codecs = []codec{
		{
			name: Grid, extensions: []string{".grid"}, successor: Grid, keeps: keepsAll,
			traits: Traits{Title: "grid", Axes: FromTopLeft, Drawing: true},
			read:   readDrawing, write: writeGrid, fits: fitsDrawing,
			openings: gridOpenings, allowsTitle: true,
		},
		{
			name: RLE, extensions: []string{".rle"}, successor: RLE, keeps: keepsAll,
			traits: Traits{Title: "RLE", Axes: FromMiddle, ClaimsSize: true},
			read:   readRLE, write: writeRLE, fits: fitsRuns,
			signature: isRLESize, guess: guessRLE, mayBeProse: isEquation,
			openings: []string{rleOpening}, allowsTitle: true, endsInMark: true,
		},
		{
			name: Macrocell, extensions: []string{".mc"}, successor: Macrocell, keeps: keepsAll,
			traits: Traits{Title: "macrocell", Axes: FromMiddle},
			read:   readMacrocell, write: writeMacrocell,
			signature: isMacrocellHeader,
			openings:  []string{macrocellOpening}, endsInMark: true, tree: true,
		},
		{
			name: JSON, extensions: []string{".jsonl", ".json"}, successor: JSON, keeps: keepsAll,
			traits: Traits{Title: "JSON", Axes: FromTopLeft},
			read:   readJSON, write: writeJSON,
			signature: startsJSON, mayBeProse: isBracketedText,
		},
		{
			name: XO, extensions: []string{".txt"}, successor: Grid,
			traits: Traits{Title: "x/o grid", Axes: FromTopLeft, Drawing: true},
			read:   readDrawing, write: writeXO, fits: fitsDrawing,
			allowsTitle: true,
		},
		{
			name: Cells, extensions: []string{".cells"}, successor: Grid,
			traits: Traits{Title: "plaintext", Axes: FromTopLeft, Drawing: true},
			read:   readDrawing, write: writeCells, fits: fitsDrawing,
			allowsTitle: true,
		},
		{
			name: Seed, extensions: []string{".seed"}, successor: Grid,
			traits: Traits{Title: "seed 2.0", Axes: FromBottomLeft, OnePattern: true},
			read:   readSeed, write: writeSeed, fits: fitsSeed,
			signature: isSeedVersion, guess: guessSeed,
		},
		{
			name: Seed1, versionOf: Seed, successor: Grid,
			traits: Traits{Title: "seed 1.0", Axes: FromBottomLeft, OnePattern: true},
			read:   readSeed, write: writeSeed1, fits: fitsSeed,
			allowsTitle: true,
		},
		{
			name: Life105, versionOf: Life106, successor: RLE, keeps: KeepsPosition | KeepsRule,
			traits: Traits{Title: "Life 1.05", Axes: FromMiddle},
			read:   readLife105, write: writeLife105,
			signature: isLife105Header, guess: guessLife105, allowsTitle: true,
		},
		{
			name: Life106, extensions: []string{".lif", ".life"}, successor: RLE, keeps: KeepsPosition,
			traits: Traits{Title: "Life 1.06", Axes: FromMiddle},
			read:   readLife106, write: writeLife106,
			signature: isLife106Header, guess: guessLife106, allowsTitle: true,
		},
		{
			name: Apgcode, successor: RLE,
			traits: Traits{Title: "apgcode", Steps: true},
			read:   readApgcode, write: writeApgcode,
			signature: isApgcode,
		},
		{
			name: Matrix, successor: Grid,
			traits: Traits{Title: "matrix", Axes: FromTopLeft, Drawing: true},
			read:   readMatrix, write: writeMatrix, fits: fitsDrawing,
			allowsTitle: true,
		},
		{
			name: PBM, extensions: []string{".pbm"}, successor: Grid,
			traits: Traits{Title: "PBM", Axes: FromTopLeft, Drawing: true, Binary: true},
			read:   readPBM, write: writePBM, fits: fitsDrawing,
			signature: isPBM, mayBeProse: isPBM,
		},
		{
			// Package draw writes pictures.
			name: PNG, successor: Grid,
			traits: Traits{Title: "PNG", Axes: FromTopLeft, Drawing: true, Binary: true},
			read:   readPNG,
		},
		{
			name: MCell, extensions: []string{".mcl"}, successor: RLE, keeps: KeepsRule | KeepsGrid | KeepsDecay,
			traits:    Traits{Title: "MCell"},
			read:      readMCell,
			signature: isMCellHeader, allowsTitle: true,
		},
		{
			// A summary is never read back, so there is no loss to warn of.
			name: CSV, extensions: []string{".csv"}, successor: CSV, keeps: keepsAll,
			traits: Traits{Title: "CSV", Summary: true},
			write:  writeCSV,
		},
	}
}

// excess names the limit that keeps a frame from being written, or returns "" if there is none.
func (c *codec) excess(f engine.Frame) string {
	switch {
	case c.fits != nil:
		return c.fits(f)
	case c.tree || c.traits.Summary:
		return ""
	}
	// A tree may hold 2^60 cells, and a writer that visits each of them would never end.
	return fitsList(f)
}

// unknownCodec stands for a format that is not in the table, or for none.
var unknownCodec = codec{successor: Grid}

func (f Format) codec() *codec {
	for i := range codecs {
		if codecs[i].name == f {
			return &codecs[i]
		}
	}
	return &unknownCodec
}
