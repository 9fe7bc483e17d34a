// Package memorycap knows how much memory the process may use.
package memorycap

import "sync"

// Of returns the cap in bytes for a setting such as [life/engine.Options.MaxMemory].
// A setting of 0 means half of the machine's memory.
func Of(setting int64) int64 {
	if setting == 0 {
		return machineDefault()
	}
	return setting
}

// fallbackBytes is the default cap if the machine's memory is not known.
const fallbackBytes = 4 << 30

var machineDefault = sync.OnceValue(func() int64 {
	if total := installed(); total > 0 {
		return total / 2
	}
	return fallbackBytes
})
