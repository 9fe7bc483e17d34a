// Package stdio tells what the standard streams are, and looks after those that are pipes.
package stdio

import "os"

// Mode returns what kind of file a standard stream is, if it is one.
func Mode(stream any) os.FileMode {
	file, _ := stream.(*os.File)
	info, err := file.Stat()
	if err != nil {
		return os.ModeIrregular
	}
	return info.Mode()
}

// IsPipe reports whether a standard stream joins two processes.
func IsPipe(stream any) bool { return Mode(stream)&(os.ModeNamedPipe|os.ModeSocket) != 0 }

// WithDescriptor runs use with a file's descriptor. File.Fd would stop Close from
// interrupting a Read.
func WithDescriptor(file *os.File, use func(fd int)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) }) // fails only once it is closed
	}
}
