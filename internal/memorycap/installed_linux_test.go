package memorycap

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestCgroupLimit(t *testing.T) {
	for _, c := range []struct {
		name, groups string
		limits       map[string]string
		want         int64
	}{
		{"none", "0::/a", map[string]string{"a/memory.max": "max"}, math.MaxInt64},
		{"container", "0::/", map[string]string{"memory.max": "500"}, 500},
		{"nested", "0::/a/b", map[string]string{"memory.max": "500", "a/b/memory.max": "300", "c/memory.max": "1"}, 300},
		{"set above", "0::/a/b:c", map[string]string{"a/memory.max": "200", "a/b:c/memory.max": "max"}, 200},
		{"version 1", "5:cpu:/c\n4:memory:/a/b\n0::/", map[string]string{"memory/a/memory.limit_in_bytes": "400", "c/memory.max": "1"}, 400},
		{"own group mounted as the top", "4:memory:/docker/x", map[string]string{"memory/memory.limit_in_bytes": "100"}, 100},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups + "\n")}}
		for name, limit := range c.limits {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(limit + "\n")}
		}
		if got := cgroupLimit(root); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
