package format

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/iotest"
)

// tinyPNG has a dark and opaque pixel at (1, 0) and (3, 0).
func tinyPNG(t testing.TB) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 1))
	for x, c := range []color.NRGBA{{255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 100}, {200, 0, 0, 200}, {140, 140, 140, 140}} {
		picture.SetNRGBA(x, 0, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestPictures(t *testing.T) {
	tiny := tinyPNG(t)
	huge := []byte(tiny)
	binary.BigEndian.PutUint64(huge[16:], 50_000<<32|60_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for _, c := range []struct {
		from       Format
		text, want string
	}{
		{PNG, tiny, "png at 1,0 xox"},
		{PNG, string(huge), "input: a picture of 50000 by 60000 pixels is past the limit"},
		{PNG, tiny[:len(tiny)-20], "input: the picture is damaged or cut off"},
		{PNG, tiny + tiny, "input: another picture follows"},
		{PNG, "xo\n", "input: "},
		{"", "P4\n# c\n3 3\n\x5f\x20\xe0", "pbm " + glider},
		{"", "P4 8 3 \n\r\x00P4\n9 1\n\xff\xff\n", "pbm at 4,0 xoxo/xxox | pbm xxxxxxxxx"},
		{"", "P4\n8 2\n\xff", "input:1:1: the input is cut off in the frame that starts here: the bitmap has 1 of its 2 rows"},
		{"", "P1\n2 1\n1 1 1\n", "input:3:5: expected the end of the line"},
		{"", "P1\n2 1\n1 1\n1 0\n", "pbm xx | input:4:1: there is more after the bitmap"},
		{"", "P1\n2 1\n1 2\n", `input:3:3: expected "0" or "1"`},
		{"", "P4\n100000 100000\n", "input:2:7: a bitmap of 100000 rows and 100000 columns is past the limit"},
	} {
		options := ReadOptions{From: c.from}
		for _, r := range []reading{readFrom(strings.NewReader(c.text), options), readFrom(iotest.OneByteReader(strings.NewReader(c.text)), options)} {
			if got := r.String(); got != c.want && (r.err == nil || !strings.HasPrefix(got, c.want)) {
				t.Errorf("%.40q\n got %s\nwant %s", c.text, got, c.want)
			}
		}
	}
}

func TestDigitsAreWritten(t *testing.T) {
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{Matrix, "bo$2bo$3o!", "0 1 0\n0 0 1\n1 1 1\n"},
		{PBM, "bo$2bo$3o!", "P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n"},
		{PBM, "36o!", "P1\n36 1\n" + strings.Repeat("1 ", 34) + "1\n1\n"},
	} {
		if got := mustWrite(t, c.format, mustRead(t, c.text).Frame); got != c.want {
			t.Errorf("%s of %s is %q", c.format, c.text, got)
		}
	}
}
