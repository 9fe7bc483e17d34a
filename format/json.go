package format

import (
	"encoding/json"
	"strconv"

	"life/engine"
	"life/engine/cells"
)

// jsonRemarks are the keys that a frame has only where they apply.
type jsonRemarks struct {
	Period   int64    `json:"period,omitempty"`
	RNG      *uint64  `json:"rng,omitempty"`
	Revision int64    `json:"rev,omitempty"`
	Name     string   `json:"name,omitempty"`
	Author   string   `json:"author,omitempty"`
	Comments []string `json:"comments,omitempty"`
	Table    string   `json:"table,omitempty"`
}

func writeJSON(w *Writer, f engine.Frame) error {
	remarks := jsonRemarks{f.Period, f.RNG, f.Revision, Plain(f.Name), Plain(f.Author), nil, w.tableToCarry(f)}
	for _, comment := range f.Comments {
		remarks.Comments = append(remarks.Comments, Plain(comment))
	}
	object, err := json.Marshal(remarks)
	if err != nil {
		return err
	}
	box := f.Cells.Bounds()
	w.printf(`{"generation":%d,"population":%s,"x":%d,"y":%d,"cols":%d,"rows":%d,"rule":%q,`,
		f.Generation, f.Cells.Population(), box.Min.X, box.Min.Y, box.Cols(), box.Rows(), f.Rule)
	if members := object[1 : len(object)-1]; len(members) > 0 {
		w.printf("%s,", members)
	}
	w.printf(`"cells":[`)
	var (
		latest cells.Run
		ending []byte // of a cell in its row and state
	)
	for run := range f.Cells.Runs(box) {
		if run.Start.Y != latest.Start.Y || run.State != latest.State {
			ending = strconv.AppendInt(append(ending[:0], ','), run.Start.Y, 10)
			if run.State > cells.Alive {
				ending = strconv.AppendInt(append(ending, ','), int64(run.State), 10)
			}
			ending = append(ending, ']')
		}
		for x := run.Start.X; x < run.Start.X+run.Len && w.more(); x++ {
			if latest.Len > 0 {
				w.out = append(w.out, ',')
			}
			w.out, latest = append(strconv.AppendInt(append(w.out, '['), x, 10), ending...), run
		}
		if !w.more() {
			break
		}
	}
	w.printf("]}\n")
	return nil
}
