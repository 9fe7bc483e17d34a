package ruletable

import (
	"hash/maphash"
	"slices"
	"unsafe"
)

// An interner gives each list of numbers a number of its own, counting from 0. Equal lists
// get the same number. The lists lie end to end in one slice, since there can be millions of them.
type interner struct {
	budget *budget
	items  []uint32
	ends   []uint32 // where each list ends in items
	slots  []uint32 // a hash table, in which 0 is a free slot and n+1 stands for list n
}

var hashSeed = maphash.MakeSeed()

// count returns how many lists there are.
func (in *interner) count() int { return len(in.ends) }

// list returns the list that has a number.
func (in *interner) list(number uint32) []uint32 {
	if number == 0 {
		return in.items[:in.ends[0]]
	}
	return in.items[in.ends[number-1]:in.ends[number]]
}

// intern returns the number of a list, and reports whether the list is new.
func (in *interner) intern(list []uint32) (number uint32, isNew bool) {
	const (
		stepsPerLookUp = 8
		itemsPerStep   = 8
		bytesPerList   = 32
	)
	if 2*in.count() >= len(in.slots) {
		in.growSlots()
	}
	in.budget.steps += stepsPerLookUp + len(list)/itemsPerStep
	slot := in.slot(list)
	if *slot != 0 {
		return *slot - 1, false
	}
	in.items = push(in.items, list...)
	in.ends = push(in.ends, uint32(len(in.items)))
	in.budget.bytes += bytesPerNumber*len(list) + bytesPerList
	*slot = uint32(in.count())
	return *slot - 1, true
}

// slot returns the slot that holds a list, or else the free slot where it belongs.
func (in *interner) slot(list []uint32) *uint32 {
	asBytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), 4*len(list))
	for hash := maphash.Bytes(hashSeed, asBytes); ; hash++ {
		slot := &in.slots[hash&uint64(len(in.slots)-1)]
		if *slot == 0 || slices.Equal(in.list(*slot-1), list) {
			return slot
		}
	}
}

func (in *interner) growSlots() {
	in.slots = make([]uint32, max(4*len(in.slots), 256))
	for number := range uint32(in.count()) {
		*in.slot(in.list(number)) = number + 1
	}
}

// push is like append, but doubles a full slice. Append grows a large slice by only a
// quarter, which leaves much more garbage than a budget allows for.
func push[T any](s []T, more ...T) []T {
	if len(s)+len(more) > cap(s) {
		s = append(make([]T, 0, 2*len(s)+len(more)), s...)
	}
	return append(s, more...)
}
