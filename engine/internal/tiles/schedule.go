package tiles

import "math/bits"

// setStride changes the number of generations that a visit steps. What is known
// about changes holds only for the old stride. So the other buffers are cleared,
// and every cell is treated as if it had just appeared on an empty plane.
func (p *Plane) setStride(stride int) {
	p.stride = stride
	p.fullRounds = p.buffers
	for _, c := range p.chunkList {
		for buffer := range c.tallies {
			c.tallies[buffer].changed |= c.allocated
		}
		for entry := range entries(c.allocated) {
			tile := p.tile(c, entry)
			clear(tile[:p.current])
			clear(tile[p.current+p.bufferWords:])
			c.WakeFor(entry, p.currentBuffer(c, entry))
		}
	}
}

// schedule turns the tiles that were woken into the next round's visits.
func (p *Plane) schedule() error {
	if p.fullRounds > 0 {
		p.wakeEveryTile()
		p.fullRounds--
	}
	for _, c := range p.active {
		if c.Woken&^ownEntries != 0 {
			p.wakeNeighbours(c)
		}
	}
	p.active = append(p.active, p.newlyActive...)
	p.newlyActive = p.newlyActive[:0]

	if err := p.prepareVisits(); err != nil {
		// The cells are unharmed, since new tiles are empty. The list of active chunks
		// is not, so the next call of Advance must start over with setStride.
		p.stride = 0
		return err
	}

	// Sorting lets one core visit neighbouring chunks, while they are in its cache.
	const roundsPerSort = 64
	p.rounds++
	if p.rounds%roundsPerSort == 0 {
		sortChunks(p.active)
		p.sweep()
	}
	return nil
}

func (p *Plane) wakeEveryTile() {
	p.active = append(p.active[:0], p.sortedChunks()...)
	for _, c := range p.active {
		c.Woken |= c.allocated
		c.isActive = true
	}
}

// wakeNeighbours passes the woken tiles in c's border on to the chunks that own them.
func (p *Plane) wakeNeighbours(c *chunk) {
	for border := c.Woken &^ ownEntries; border != 0; {
		owner := owners[bits.TrailingZeros64(border)]
		neighbour := c.neighbours[owner.direction]
		if neighbour == nil {
			neighbour = p.chunkAt(c.at.Add(offsetOf(owner.direction)))
		}
		// A rotation serves as a shift whose distance may be negative.
		neighbour.Woken |= bits.RotateLeft64(border&owner.entries, owner.shift)
		border &^= owner.entries
		if !neighbour.isActive {
			neighbour.isActive = true
			p.newlyActive = append(p.newlyActive, neighbour)
		}
	}
	c.Woken &= ownEntries
}

// prepareVisits counts the woken tiles, and allocates those that do not exist yet.
// Chunks with no woken tile leave the list of active chunks.
func (p *Plane) prepareVisits() error {
	stillActive := p.active[:0]
	p.visits = 0
	for _, c := range p.active {
		c.isActive = c.Woken != 0
		if !c.isActive {
			continue
		}
		for entry := range entries(c.Woken &^ c.allocated) {
			if err := p.allocateTile(c, entry); err != nil {
				return err
			}
		}
		p.visits += bits.OnesCount64(c.Woken)
		stillActive = append(stillActive, c)
	}
	p.active = stillActive
	return nil
}
