package cli

import "life/engine"

type engineFlags struct {
	MaxMemory byteSize        `group:"Engine:" placeholder:"SIZE" help:"The cap on the engine's memory, such as 2G; by default half of the machine's."`
	Engine    choice[engines] `group:"Engine:" placeholder:"NAME" help:"Force an algorithm, for tests and benchmarks."`
}

func (f engineFlags) options() engine.Options {
	return engine.Options{Algorithm: engine.Algorithm(f.Engine.explicit()), MaxMemory: int64(f.MaxMemory)}
}
