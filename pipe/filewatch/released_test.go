package filewatch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWatchSendsTheContentFirst(t *testing.T) {
	name := filepath.Join(t.TempDir(), "block.rle")
	if err := os.WriteFile(name, []byte("2o$2o!"), 0o666); err != nil {
		t.Fatal(err)
	}
	news := make(chan Save)
	go Watch(t.Context(), name, news)
	if got := <-news; string(got.Content) != "2o$2o!" || got.Revision != 1 {
		t.Errorf("got %+v", got)
	}
}
