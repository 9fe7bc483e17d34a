//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReplacingKeepsOwnerAndMode(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	name := filepath.Join(t.TempDir(), "a.rle")
	if err := errors.Join(os.WriteFile(name, []byte("old"), 0o600), os.Chown(name, 123, 456)); err != nil {
		t.Fatal(err)
	}
	file, err := Create(name)
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Commit(nil); err != nil {
		t.Fatal(err)
	}
	var got syscall.Stat_t
	if err := syscall.Stat(name, &got); err != nil {
		t.Fatal(err)
	}
	if got.Size != 0 || got.Uid != 123 || got.Gid != 456 || got.Mode&0o777 != 0o600 {
		t.Errorf("got %d bytes, owner %d:%d, mode %o", got.Size, got.Uid, got.Gid, got.Mode)
	}
}
