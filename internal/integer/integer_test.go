package integer

import (
	"math/big"
	"testing"
)

func TestArithmeticAgreesWithBigNumbers(t *testing.T) {
	for a := int64(-20); a <= 20; a++ {
		for b := int64(1); b <= 12; b++ {
			quotient, remainder := new(big.Int).DivMod(big.NewInt(a), big.NewInt(b), new(big.Int))
			if q, r := Divide(a, b); q != quotient.Int64() || r != remainder.Int64() || Quotient(a, b) != q {
				t.Errorf("%d divided by %d is %d or %d, with a remainder of %d", a, b, q, Quotient(a, b), r)
			}
			want := new(big.Int).GCD(nil, nil, big.NewInt(a), big.NewInt(b)).Int64()
			if GCD(a, b) != want || GCD(-b, a) != want {
				t.Errorf("the greatest common divisor of %d and %d is %d or %d, want %d", a, b, GCD(a, b), GCD(-b, a), want)
			}
		}
	}
}
