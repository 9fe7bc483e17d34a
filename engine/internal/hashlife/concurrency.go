package hashlife

import "time"

// A concurrency decides how many workers take part in a round.
//
// More workers are not always faster. The pattern may have too little work to share,
// or other programs may be using the cores. Both show as time that workers spend
// waiting, so the number is lowered when they wait a lot. After a delay it is raised
// again, to find out whether things have changed.
type concurrency struct {
	workers    int
	maxWorkers int

	sample       timing        // of the rounds since the last decision
	sinceLowered time.Duration // spent in rounds since the number was last lowered
	retryDelay   time.Duration // before it is raised again, which grows while that fails
}

// A timing says how the workers spent one or more rounds.
type timing struct {
	elapsed time.Duration // by the clock
	waited  time.Duration // summed over all workers
	stalled time.Duration // the part of waited that was in waits longer than spinLimit
}

const (
	sampleLength  = 40 * time.Millisecond
	minRetryDelay = sampleLength
	maxRetryDelay = 2 * time.Second
)

func newConcurrency(maxWorkers int) concurrency {
	return concurrency{workers: maxWorkers, maxWorkers: maxWorkers}
}

// record notes the timing of a round. Once the sample is long enough, it decides on
// the number of workers and starts a new sample.
func (c *concurrency) record(round timing) {
	c.sample.elapsed += round.elapsed
	c.sample.waited += round.waited
	c.sample.stalled += round.stalled
	if c.sample.elapsed < sampleLength {
		return
	}
	c.sinceLowered += c.sample.elapsed
	switch {
	case c.hasTooManyWorkers():
		c.workers = c.workers * 2 / 3
		c.retryDelay = min(max(3*c.retryDelay, minRetryDelay), maxRetryDelay)
		c.sinceLowered = 0
	case c.workers == c.maxWorkers:
		c.retryDelay /= 2
	case c.sinceLowered >= c.retryDelay:
		c.workers = min((3*c.workers+1)/2, c.maxWorkers)
	}
	c.sample = timing{}
}

// hasTooManyWorkers reports whether fewer workers would probably have been faster.
func (c *concurrency) hasTooManyWorkers() bool {
	if c.workers == 1 {
		return false
	}
	// This is the time that the workers beyond the first could have worked.
	extraTime := time.Duration(c.workers-1) * c.sample.elapsed
	oftenStalled := 3*c.sample.stalled > extraTime
	// Sharing the store makes every square about half as slow again, so the extra
	// workers must together do at least half the work of one.
	addedTooLittle := extraTime-c.sample.waited < c.sample.elapsed/2
	return oftenStalled || addedTooLittle
}
