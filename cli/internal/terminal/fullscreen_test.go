package terminal

import "testing"

func TestAPageWritesWhatChanged(t *testing.T) {
	first := Page{Lines: []string{"ab", "cd"}}
	for want, change := range map[string][2]Page{
		dragsOnly + hideCaret + "\x1b[1;1Hab\x1b[2;1Hcd": {{}, first},
		hideCaret + "\x1b[2;1Hcx":                        {first, {Lines: []string{"ab", "cx"}}},
		hideCaret + "\x1b[1;2H" + showCaret:              {first, {Lines: first.Lines, Typing: true, Col: 1}},
		everyMove + hideCaret:                            {first, {Lines: first.Lines, Hovers: true}},
		dragsOnly + hideCaret:                            {{Lines: first.Lines, Hovers: true}, first},
	} {
		if got := change[1].after(change[0]); got != want {
			t.Errorf("%+v: got %q, want %q", change, got, want)
		}
	}
}

func TestTakesUnicode(t *testing.T) {
	t.Setenv("LC_ALL", "")
	t.Setenv("LANG", "de_DE.UTF-8")
	for locale, want := range map[string]bool{"": true, "C.utf8": true, "en_IN": true, "UTF-8": true, "C": false, "POSIX": false, "de_DE.ISO-8859-15@euro": false} {
		t.Setenv("LC_CTYPE", locale)
		if got := TakesUnicode(); got != want {
			t.Errorf("LC_CTYPE=%s: got %v", locale, got)
		}
	}
}
