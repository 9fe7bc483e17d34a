// Package integer has the arithmetic on whole numbers that the standard library lacks.
package integer

// Divide returns a quotient that is rounded down, and the remainder. For example,
// -1 divided by 4 is -1 with a remainder of 3. The remainder has the sign of the divisor.
func Divide(n, divisor int64) (quotient, remainder int64) {
	remainder = Modulo(n, divisor)
	return (n - remainder) / divisor, remainder
}

// Quotient is like n / divisor, but rounds down and not towards 0.
func Quotient(n, divisor int64) int64 { return (n - Modulo(n, divisor)) / divisor }

// Modulo is like n % divisor, but has the sign of the divisor.
func Modulo(n, divisor int64) int64 { return (n%divisor + divisor) % divisor }

// GCD returns the greatest common divisor, which is never negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
