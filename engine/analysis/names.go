package analysis

import "life/internal/catalogue"

// CommonName returns what people call an object of Conway's rule, or "".
func CommonName(apgcode string) string { return catalogue.NameOf(apgcode) }
