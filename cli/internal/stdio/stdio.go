// Package stdio tells what the standard streams are, and looks after those that are pipes.
package stdio

import "os"

// Mode returns what kind of file a standard stream is, or [os.ModeIrregular] if it is not a file.
func Mode(stream any) os.FileMode {
	info := stat(stream)
	if info == nil {
		return os.ModeIrregular
	}
	return info.Mode()
}

// stat returns nil for a stream that is not an open file.
func stat(stream any) os.FileInfo {
	file, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	return info
}

// IsPipe reports whether a standard stream joins two processes.
func IsPipe(stream any) bool { return Mode(stream)&(os.ModeNamedPipe|os.ModeSocket) != 0 }

// WithDescriptor runs use with a file's descriptor. File.Fd would stop Close from
// interrupting a Read.
func WithDescriptor(file *os.File, use func(fd int)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) }) // This fails only if the file is closed.
	}
}
