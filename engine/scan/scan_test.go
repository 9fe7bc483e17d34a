package scan

import (
	"errors"
	"testing"
)

func TestScannerReadsTokensAndNumbers(t *testing.T) {
	s := Scanner{Text: []byte("X =\u00a0-12")}
	s.Need("x")
	s.Need("=")
	if n := s.Number("the width", -20, 20); n != -12 || s.End() != nil {
		t.Errorf("got %d and the error %v, want -12", n, s.Err)
	}
}

func TestErrorsHaveThisPackagesType(t *testing.T) {
	for name, fail := range map[string]func(*Scanner){
		"Need":     func(s *Scanner) { s.Need("y") },
		"Digits":   func(s *Scanner) { s.Digits("a count") },
		"Number":   func(s *Scanner) { s.Number("a count", 0, 9) },
		"End":      func(s *Scanner) { s.Err = s.End() },
		"Expected": func(s *Scanner) { s.Expected("a count") },
		"Fail":     func(s *Scanner) { s.Fail(1, "a mistake") },
	} {
		s := Scanner{Text: []byte("x?"), At: 1}
		fail(&s)
		if e, ok := errors.AsType[*Error](s.Err); !ok || e.Offset != 1 {
			t.Errorf("%s gives %#v, want an *Error at offset 1", name, s.Err)
		}
	}
}
