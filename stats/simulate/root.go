package simulate

import "math"

// A secant is a point on a function, and an estimate of the slope there.
type secant struct{ x, y, slope float64 }

// risingRoot searches from a guess for where f is within tolerance of zero, or
// jumps past it. It takes secant steps, and halves the bracket when one would
// leave it or they make slow progress.
func risingRoot(guess secant, tolerance float64, f func(x float64) (float64, error)) (secant, error) {
	const (
		resolution  = 0.001 // Elo
		longestStep = 400
		secantSteps = 8
	)
	below, above := math.Inf(-1), math.Inf(1)
	last, x := guess, guess.x
	for step := 0; ; step++ {
		y, err := f(x)
		if err != nil || math.Abs(y) <= tolerance || above-below <= resolution {
			return secant{x, y, last.slope}, err
		}
		if y < 0 {
			below = x
		} else {
			above = x
		}
		slope := (y - last.y) / (x - last.x)
		if step == 0 {
			slope = last.slope
		} else if !(slope > 0) {
			slope = last.slope / 2 // f is flat here, so go further
		}
		last = secant{x, y, slope}
		x -= min(max(y/slope, -longestStep), longestStep)
		if bracketed := !math.IsInf(above-below, 0); bracketed && (x <= below || x >= above || step >= secantSteps) {
			x = (below + above) / 2
		}
	}
}
