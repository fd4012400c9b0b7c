package main

import (
	"math"
	"math/big"
)

// Go may fuse a product with a sum, even across statements and inlined calls, and does so on
// arm64 and with GOAMD64=v3. An explicit conversion forces the rounding that NUM-1 asks for, so
// every product that feeds a sum is written float64(a*b). Those conversions are not redundant.

// A generator's state starts as the seed.
type generator struct {
	state uint32
}

// draw takes one step and returns a real in [0, 1) (GEN-1, GEN-2).
func (g *generator) draw() float64 {
	g.state = g.state*1664525 + 1013904223 // a uint32 wraps at 2³²
	// The compiler makes this division a product. It is exact, so fusing it changes nothing.
	return float64(g.state) / (1 << 32)
}

// exp follows EXP-1 and EXP-2. The last bits of math.Exp differ from one CPU to another.
func exp(x float64) float64 {
	const (
		near  = 0.3465735912322998
		far   = 1.0397205352783203
		inv   = 1.4426950408889634
		ln2Hi = 0.6931471803691238
		ln2Lo = 1.9082149292705877e-10
		p1    = 0.16666666666666602
		p2    = -0.0027777777777015593
		p3    = 6.613756321437934e-05
		p4    = -1.6533902205465252e-06
		p5    = 4.1381367970572385e-08
	)

	var k float64
	switch size, sign := math.Abs(x), math.Copysign(1, x); {
	case math.IsNaN(x):
		return x
	case x > 709.782712893384:
		return math.Inf(1)
	case x < -745.1332191019411:
		return 0
	case size < 0x1p-28:
		return 1 + x
	case size < near:
		k = 0
	case size < far:
		k = sign
	default:
		k = math.Trunc(float64(inv*x) + float64(0.5*sign))
	}

	hi := x - float64(k*ln2Hi)
	lo := float64(k * ln2Lo)
	r := hi - lo
	t := r * r
	series := p4 + float64(t*p5)
	series = p3 + float64(t*series)
	series = p2 + float64(t*series)
	series = p1 + float64(t*series)
	c := r - float64(t*series)
	y := 1 - ((lo - (r*c)/(2-c)) - hi)
	return math.Ldexp(y, int(k))
}

// fixed writes x with the given number of decimals (FIX-1, FIX-2). The verb %f sends an exact
// tie to the even digit, whereas big.Rat holds the exact value and sends a tie away from zero.
func fixed(x float64, digits int) string {
	switch {
	case math.IsNaN(x):
		return "NaN"
	case x < 0:
		return "-" + fixed(-x, digits)
	case math.IsInf(x, 1):
		return "Infinity"
	}
	return new(big.Rat).SetFloat64(x).FloatString(digits)
}

// divide divides two integers as reals, so that 0 ÷ 0 is NaN and not a panic (NUM-3).
func divide(a, b int) float64 {
	return float64(a) / float64(b)
}

// percent multiplies by 100 before it divides, and as a real, so that no int can overflow.
func percent(part, whole int) float64 {
	return 100 * float64(part) / float64(whole)
}
