package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/alecthomas/kong"
)

// A duration is a time above zero, such as 500ms, 10s or 2m. A bare number is in seconds.
// It is 0 if its flag was not given.
type duration time.Duration

func (d *duration) Decode(ctx *kong.DecodeContext) error {
	const what = "a time above 0, such as 500ms, 10s or 2m"
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	parsed, err := time.ParseDuration(withUnit)
	if err != nil || parsed <= 0 {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	*d = duration(parsed)
	return nil
}
