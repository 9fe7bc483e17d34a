package memory

import (
	"runtime"
	"unsafe"
)

// A Program is machine code in memory that can be run and no longer written.
// It is freed once it is unreachable.
type Program struct{ Entry *byte }

// NewProgram returns nil if the system does not let a process make code.
func NewProgram(code []byte) *Program {
	pages := executable(code)
	if pages == nil {
		return nil
	}
	p := &Program{unsafe.SliceData(pages)}
	runtime.AddCleanup(p, freeExecutable, pages)
	return p
}
