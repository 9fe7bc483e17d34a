package format

import (
	"encoding/json"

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
	opening := "["
	for p, state := range f.Cells.All() {
		w.pair(opening, p.X, ",", p.Y, "")
		if state > cells.Alive {
			w.printf(",%d", state)
		}
		w.out, opening = append(w.out, ']'), ",["
		if !w.more() {
			break
		}
	}
	w.printf("]}\n")
	return nil
}
