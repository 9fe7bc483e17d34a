package cli

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"life/cli/internal/report"
)

func TestEveryKeyIsExplained(t *testing.T) {
	for _, page := range []string{"topics/keys.txt", "../docs/info.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, keys := range []any{report.Report{}, report.Outcome{}, report.Stats{}} {
			for field := range reflect.TypeOf(keys).Fields() {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if key != "" && !regexp.MustCompile(`\b`+key+`\b`).Match(text) {
					t.Errorf("%s does not name the key %s", page, key)
				}
			}
		}
	}
}
