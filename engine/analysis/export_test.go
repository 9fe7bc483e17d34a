package analysis

// NamedCodes lets the external tests, which can import an engine, see the list.
func NamedCodes() (codes []string) {
	for _, known := range commonNames {
		codes = append(codes, known.code)
	}
	return codes
}
