//go:build !unix

package memory

func executable([]byte) []byte { return nil }

func freeExecutable([]byte) {}
