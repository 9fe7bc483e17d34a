package cli

import "life/engine"

type memoryFlag struct {
	MaxMemory byteSize `group:"Engine:" placeholder:"SIZE" help:"Keep the cells within this much memory, such as 2G. The whole program may take about twice that. The default is half of the machine's."`
}

func (f memoryFlag) options() engine.Options { return engine.Options{MaxMemory: int64(f.MaxMemory)} }

type engineFlags struct {
	memoryFlag
	Engine choice[engines] `group:"Engine:" placeholder:"NAME" help:"Force one way of stepping. This is for tests and benchmarks, and never changes a result."`
}

func (f engineFlags) options() engine.Options {
	return engine.Options{Algorithm: engine.Algorithm(f.Engine.explicit()), MaxMemory: int64(f.MaxMemory)}
}
