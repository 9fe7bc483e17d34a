//go:build !amd64 || purego

package hashlife

func prefetch(_, _ []uint64, _ uint) {}
