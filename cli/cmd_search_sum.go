package cli

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"life/cli/internal/terminal"
	"life/engine/soup"
	"life/format"
	"life/pipe"
)

// sum adds up the results of earlier searches, for search --sum.
func (c *searchCommand) sum(s *session) error {
	names := c.Files
	if len(names) == 0 {
		if terminal.Is(s.stdin) {
			return badUsage("name the files that life search --json wrote", "no result was given")
		}
		names = []string{pipe.Stdin}
	}
	var sum *soup.Result
	add := func(result *soup.Result) error {
		if sum == nil {
			sum = result
			return nil
		}
		return sum.Add(result)
	}
	for _, name := range names {
		if err := readResults(s, name, add); err != nil {
			return err
		}
	}
	return c.write(s, sum)
}

// readResults calls use with each result in a file, which must have at least one.
func readResults(s *session, name string, use func(*soup.Result) error) error {
	var in io.Reader = interruptibleStdin{s}
	if name != pipe.Stdin {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	if extensionOf(name) == "gz" {
		unpacked, err := gzip.NewReader(in)
		if err != nil {
			return unreadableResult(name, 1, err)
		}
		in = unpacked
	}
	decoder := json.NewDecoder(in)
	for number := 1; ; number++ {
		var result soup.Result
		err := decoder.Decode(&result)
		if errors.Is(err, io.EOF) && number > 1 {
			return nil
		}
		if err != nil {
			return unreadableResult(name, number, err)
		}
		if err := result.Check(); err != nil {
			return unreadableResult(name, number, err)
		}
		if err := use(&result); err != nil {
			return fmt.Errorf("%s: result %d cannot be added: %w", pipe.Title(name), number, err)
		}
	}
}

func unreadableResult(name string, number int, cause error) error {
	reason := cause.Error()
	switch {
	case errors.Is(cause, io.EOF):
		reason = "it is empty"
	case errors.Is(cause, io.ErrUnexpectedEOF):
		reason = "it is cut off"
	}
	return &format.Error{
		Problem: fmt.Sprintf("%s: result %d cannot be read: %s", pipe.Title(name), number, reason),
		Hint:    "--sum reads what life search --json writes",
	}
}
