package board

import (
	"context"
	"fmt"
	"os"
	"slices"

	"life/format"
	"life/pipe"
)

// A File is where a board was read from, or last saved.
type File struct {
	Name   string
	Format format.Format // "" means the format that the extension names
	// Seen is the file as it was when it was read or saved. It is nil if the file
	// held more than the board, such as a second pattern.
	Seen os.FileInfo
	// Generation is that of the pattern in the file.
	Generation int64
	// Stepping drops these from the board, but the file keeps them.
	Author   string
	Comments []string
}

// Unsaved reports whether the board has been edited since it was opened or saved.
// Generations do not count, since they can be made again.
func (b *Board) Unsaved() bool {
	now := b.moments.Now()
	isBlankWithoutFile := now.Cells.Empty() && !now.Stepped && b.File.Name == ""
	return now.Edit != b.savedEdit && !isBlankWithoutFile
}

// Overwrites says what saving under a name would destroy. It returns "" if that is
// nothing, or only this same generation as it was before the latest edits.
func (b *Board) Overwrites(name string) string {
	info, err := os.Stat(name)
	seen := b.File.Seen
	generation := b.moments.Now().Generation
	switch {
	case err != nil:
		return ""
	case name != b.File.Name:
		return name + " exists"
	case seen == nil:
		return name + " may hold more than this pattern"
	case !info.ModTime().Equal(seen.ModTime()) || info.Size() != seen.Size():
		return name + " has been changed by another program"
	case generation != b.File.Generation:
		return fmt.Sprintf("%s holds generation %d, but the board is at generation %d", name, b.File.Generation, generation)
	}
	return ""
}

// CheckName refuses a new name under which the board could not be opened again.
func (b *Board) CheckName(name string) error {
	named := format.OfFile(name)
	canBeReopened := named.Readable() && slices.Contains(format.All(), named)
	if name != b.File.Name && !canBeReopened {
		return fmt.Errorf("%q names no format for a pattern; end it in .rle, .grid, .cells, .seed or .txt", name)
	}
	return nil
}

// Save writes the board to a file, and returns any warning about its format. The
// file that was opened keeps its format, whatever it is called.
func (b *Board) Save(ctx context.Context, name string) (warning string, err error) {
	if err := b.CheckName(name); err != nil {
		return "", err
	}
	f := b.Frame()
	file := File{Name: name}
	if name == b.File.Name {
		file = b.File
	}
	if f.Author == "" && f.Comments == nil {
		f.Author = file.Author
		f.Comments = file.Comments
	}
	file.Author = f.Author
	file.Comments = f.Comments
	file.Generation = f.Generation
	encoder := pipe.Encoder{To: file.Format, Warn: func(w *format.Error) { warning = w.Problem }}
	if err := encoder.Save(ctx, name, f); err != nil {
		return "", err
	}
	file.Seen, err = os.Stat(name)
	b.File = file
	b.savedEdit = b.moments.Now().Edit
	return warning, err
}
