// Package limit has the limits on what is read and written, which docs/limits.md
// explains. Each is checked before the memory or the time that it guards is spent.
package limit

// Limits on the cells of one frame.
const (
	DrawnCells  = 1 << 26 // dead ones included
	DrawnRows   = 1 << 20
	DrawnCols   = 1 << 20
	ListedCells = 1 << 26
	Cells       = 1 << 28 // in any format but macrocell
	Pixels      = 1 << 24 // a decoded one takes up to 8 bytes
)

// Limits on text, in bytes.
const (
	Line     = 1 << 22 // except in RLE and JSON, which are read in pieces
	Comments = 1 << 22 // for one frame
	JSON     = 1 << 31 // for one frame
	PNG      = 1 << 27
	Tables   = 1 << 28 // all the rule tables that one input carries, once compiled
)

// Warnings is the most warnings that are shown for one input.
const Warnings = 20

// BannerLines is the most lines above a pattern that are taken for its title.
const BannerLines = 1 << 10

// A few bytes can describe a great many cells. A frame may take FreeStorage bytes
// of memory, and StoragePerByte more for each byte of its input.
const (
	FreeStorage    = 64 << 20
	StoragePerByte = 32
)

// A few bytes of gzip can unpack to a great deal of text. A frame may unpack to
// FreeUnpacking bytes, and UnpackingPerByte more for each packed byte.
const (
	FreeUnpacking    = 8 << 20
	UnpackingPerByte = 100
	// FreeUnpackingOfRuns replaces FreeUnpacking for short runs of RLE. They are
	// quick to read, and those of an agar pack very well.
	FreeUnpackingOfRuns = 40 << 20
)
