package hashlife

import "time"

// A crew decides how many workers take part in a round. Workers that often stall
// have too little to share, or wait for others whose cores are busy with something
// else, and then fewer are faster. Now and then it tries more again.
type crew struct {
	most, size               int
	elapsed, waited, stalled time.Duration // in rounds since the last decision
	pause                    time.Duration // before more are tried; it grows while that fails
	paused                   time.Duration
}

const shortestPause, longestPause = 40 * time.Millisecond, 2 * time.Second

// record notes how long a round took, how long its workers waited in all, and how
// much of that was in stalls.
func (c *crew) record(elapsed, waited, stalled time.Duration) {
	c.elapsed, c.waited, c.stalled = c.elapsed+elapsed, c.waited+waited, c.stalled+stalled
	if c.elapsed < shortestPause {
		return
	}
	c.paused += c.elapsed
	// Sharing a store makes each square about half as dear again, which helpers must earn.
	switch help := time.Duration(c.size-1) * c.elapsed; {
	case c.size > 1 && (3*c.stalled > help || help-c.waited < c.elapsed/2):
		c.size, c.pause, c.paused = c.size*2/3, min(max(3*c.pause, shortestPause), longestPause), 0
	case c.size == c.most:
		c.pause /= 2
	case c.paused >= c.pause:
		c.size = min((3*c.size+1)/2, c.most)
	}
	c.elapsed, c.waited, c.stalled = 0, 0, 0
}
