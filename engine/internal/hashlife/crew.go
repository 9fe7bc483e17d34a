package hashlife

import "time"

// A crew decides how many workers take part in a round. Workers that often stall
// have too little to share, or wait for others whose cores are busy with something
// else, and then fewer are faster. Now and then it tries more again.
type crew struct {
	most, size       int
	elapsed, stalled time.Duration // in rounds since the last decision
	pause            time.Duration // before more are tried; it grows while that fails
	paused           time.Duration
}

const shortestPause, longestPause = 40 * time.Millisecond, 2 * time.Second

// record notes how long a round took, and how long its workers stalled in all.
func (c *crew) record(elapsed, stalled time.Duration) {
	c.elapsed, c.stalled = c.elapsed+elapsed, c.stalled+stalled
	if c.elapsed < shortestPause {
		return
	}
	c.paused += c.elapsed
	switch helpers := time.Duration(c.size - 1); {
	case 3*c.stalled > helpers*c.elapsed && helpers > 0:
		c.size, c.pause, c.paused = c.size*2/3, min(max(3*c.pause, shortestPause), longestPause), 0
	case c.size == c.most:
		c.pause /= 2
	case c.paused >= c.pause:
		c.size = min((3*c.size+1)/2, c.most)
	}
	c.elapsed, c.stalled = 0, 0
}
