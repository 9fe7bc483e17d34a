//go:build !amd64 || purego

package kernel

func assemblyBackEnds() []*backEnd { return nil }
