package terminal

import "testing"

func TestTakesUnicode(t *testing.T) {
	t.Setenv("LC_ALL", "")
	t.Setenv("LANG", "")
	t.Setenv("TMUX", "")
	for locale, want := range map[string]bool{
		"":                       true,
		"C.utf8":                 true,
		"en_IN":                  true,
		"UTF-8":                  true,
		"C":                      false,
		"POSIX":                  false,
		"de_DE.ISO-8859-15@euro": false,
	} {
		t.Setenv("LC_CTYPE", locale)
		if got := TakesUnicode(); got != want {
			t.Errorf("LC_CTYPE=%s: got %v", locale, got)
		}
	}
}

func TestTmuxTakesUnicodeOnlyIfTheLocaleSaysSo(t *testing.T) {
	t.Setenv("LC_ALL", "")
	t.Setenv("LC_CTYPE", "")
	t.Setenv("TMUX", "socket,1,0")
	for locale, want := range map[string]bool{"": false, "en_IN": false, "C.utf8": true, "en_GB.UTF-8": true} {
		t.Setenv("LANG", locale)
		if got := TakesUnicode(); got != want {
			t.Errorf("LANG=%s: got %v", locale, got)
		}
	}
}

func TestASCIIKeepsTheWidth(t *testing.T) {
	const want = "|##..| #.' ??e"
	if got := ASCII("│██··│⠀⣿⣀⠉ 日e\u0301"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
