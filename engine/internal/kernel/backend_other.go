//go:build !(amd64 || arm64) || purego

package kernel

func assemblyBackEnds() []*backEnd { return nil }
