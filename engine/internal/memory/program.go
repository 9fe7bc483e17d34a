package memory

import (
	"runtime"
	"unsafe"
)

// A Program is machine code in memory that can be run and no longer written.
// It is freed once it is unreachable.
type Program struct{ Entry *byte }

// NewProgram copies code to executable memory. It returns nil if the system forbids that.
func NewProgram(code []byte) *Program {
	pages := executable(code)
	if pages == nil {
		return nil
	}
	p := &Program{unsafe.SliceData(pages)}
	runtime.AddCleanup(p, freeExecutable, pages)
	return p
}
