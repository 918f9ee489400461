package pieces

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chesslab/stats/logit"
)

// A Study is the outcome of one [Plan].
type Study struct {
	Variant string `json:"variant"`
	Seed    uint64 `json:"seed"`
	Filter  Filter `json:"-"`
	// GamesRead is GamesUsed and all the skipped games together.
	GamesRead int `json:"games_read"`
	GamesUsed int `json:"games_used"`
	// PliesRead counts the plies replayed in games of this variant.
	PliesRead int   `json:"plies_read"`
	Skipped   Skips `json:"skipped"`
	// Variants counts the games read by variant.
	Variants map[string]int `json:"variants"`
	Players  Players        `json:"players"`
	// Problems locates the first few games that could not be read.
	Problems []Problem `json:"problems"`
	Warnings []string  `json:"warnings"`

	Fits []Fit `json:"fits"`
	// ByRating has fits again for rising minimum ratings.
	ByRating []Fit `json:"by_rating"`
	// Failures says why each of the fits that are missing from those two could not be made.
	Failures []Failure `json:"failures"`
	// Questions is nil unless the plan asks for them, and Material could be fitted.
	Questions *Questions `json:"questions"`
}

// Skips lists why games were left out, commonest reason first.
type Skips []Skip

// MarshalJSON gives an object with a count for every reason that there is.
func (s Skips) MarshalJSON() ([]byte, error) {
	counts := map[string]int{}
	for _, name := range reasonNames {
		counts[name] = 0
	}
	for _, skip := range s {
		counts[skip.Reason] = skip.Games
	}
	return json.Marshal(counts)
}

// A Subject says what was fitted.
type Subject struct {
	Model    Model    `json:"model"`
	Snapshot Snapshot `json:"snapshot"` // empty, and null in JSON, for Survival
	MinElo   int      `json:"min_elo"`
}

// MarshalJSON gives null for the empty Snapshot.
func (s Snapshot) MarshalJSON() ([]byte, error) {
	if s == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(s))
}

// A Fit is one fitted model.
type Fit struct {
	Subject
	N       int    `json:"n"` // games
	Players int    `json:"players"`
	Terms   []Term `json:"terms"`
	// Curves has, for a spline model, each piece's value through the game.
	Curves []Curve `json:"curves"`
	// Hazards is the baseline of Survival.
	Hazards []Hazard `json:"hazards"`
	// HeldOut is nil unless it was asked for and there are enough games.
	HeldOut *HeldOut `json:"held_out"`
	// Simex is nil unless the terms and curves have been corrected for noisy ratings.
	Simex *Simex `json:"simex"`
}

// Term returns the term of that name, or nil.
func (f *Fit) Term(name string) *Term {
	if i := slices.IndexFunc(f.Terms, func(t Term) bool { return t.Name == name }); i >= 0 {
		return &f.Terms[i]
	}
	return nil
}

// Simex shows how a fit was corrected for noisy ratings.
type Simex struct {
	// RatingNoise is the standard deviation that was assumed for the error in one rating.
	RatingNoise float64     `json:"rating_sd"`
	Steps       []SimexStep `json:"steps"`
}

// A SimexStep is the terms' estimates with Lambda times the noise's variance added. At 0 they are
// the uncorrected ones, and above it those of other fits. Below it they are extrapolated, to the corrected ones at -1.
type SimexStep struct {
	Lambda    float64   `json:"lambda"`
	Estimates []float64 `json:"estimates"`
}

// A Value is an estimate with its standard errors.
type Value struct {
	Estimate float64 `json:"estimate"`
	// StdError treats the games as independent.
	StdError float64 `json:"std_error"`
	// Clustered is the error clustered by player. It is nil if they are too few.
	Clustered *float64 `json:"std_error_clustered"`
}

// Best returns the estimate with the error to go by: the clustered one, where there is one.
func (v Value) Best() logit.Estimate {
	return logit.Estimate{Value: v.Estimate, StdError: *cmp.Or(v.Clustered, &v.StdError)}
}

// A Term is one coefficient. It is in Elo, except for "elo" itself, which is 1
// if ratings predict as they should.
type Term struct {
	Name string `json:"name"`
	Value
	Z float64 `json:"z"`
	P float64 `json:"p"` // two-sided
	// ZClustered and PClustered are the same for the clustered error.
	ZClustered *float64 `json:"z_clustered"`
	PClustered *float64 `json:"p_clustered"`
	// Pawns is the value divided by the pawn's, with its error by the delta
	// method. It is nil unless the model has a pawn, three standard errors or
	// more above zero.
	Pawns *Value `json:"pawns"`
}

// A Curve is one piece's value over the middle 96% of the phases seen.
type Curve struct {
	Piece  string       `json:"piece"`
	Points []CurvePoint `json:"points"`
}

// A CurvePoint is a piece's value at a ply, a percentage of the game or an amount of material.
type CurvePoint struct {
	At float64 `json:"at"`
	Value
	Pawns *Value `json:"pawns"`
}

// A Hazard is each side's chance of winning on any one move of a stage, between
// equal players with equal material.
type Hazard struct {
	FromMove int     `json:"from_move"`
	White    float64 `json:"white"`
	Black    float64 `json:"black"`
}

// HeldOut is how well a model, fitted on four games in five, foretells the fifth.
type HeldOut struct {
	N int `json:"n"`
	// LogLoss is in nats a game; a coin gives 0.693.
	LogLoss float64 `json:"log_loss"`
	// Gain is how much lower the loss is than with only the ratings and tempo.
	Gain        Value            `json:"gain"`
	Calibration []CalibrationBin `json:"calibration"`
}

// A CalibrationBin compares White's predicted and actual score in games with like forecasts.
type CalibrationBin struct {
	N         int     `json:"n"`
	Predicted float64 `json:"predicted"`
	Observed  Value   `json:"observed"`
}

// A Failure is a model that could not be fitted.
type Failure struct {
	Subject
	Reason string `json:"reason"`
}

func (f Failure) String() string {
	if f.Snapshot == "" {
		return fmt.Sprintf("%s: %s", f.Model, f.Reason)
	}
	return fmt.Sprintf("%s, %s, rated %d+: %s", f.Model, f.Snapshot.Title(), f.MinElo, f.Reason)
}

// Fit returns the fit of one model to one snapshot, or why there is none.
func (s *Study) Fit(model Model, snapshot Snapshot) (*Fit, error) {
	subject := Subject{model, snapshot, s.Filter.MinElo}
	if model == Survival {
		subject.Snapshot = ""
	}
	if i := slices.IndexFunc(s.Fits, func(f Fit) bool { return f.Subject == subject }); i >= 0 {
		return &s.Fits[i], nil
	}
	if i := slices.IndexFunc(s.Failures, func(f Failure) bool { return f.Subject == subject }); i >= 0 {
		return nil, fmt.Errorf("cannot fit %s", s.Failures[i])
	}
	return nil, fmt.Errorf("%s, %s was not in the plan", model, snapshot.Title())
}

// Err is nil if any model was fitted. Otherwise it says why not, where the games
// went, and which flags would bring them back.
func (s *Study) Err() error {
	if len(s.Fits) > 0 || len(s.Failures) == 0 {
		return nil
	}
	var text strings.Builder
	if s.GamesUsed > 0 {
		fmt.Fprintf(&text, "cannot fit %s\n", s.Failures[0])
	}
	fmt.Fprintf(&text, "%s read, %s left to fit", countGames(s.GamesRead), withCommas(s.GamesUsed))
	for _, skip := range s.Skipped {
		fmt.Fprintf(&text, "\n  %s: %s dropped", skip.Reason, withCommas(skip.Games))
		if skip.Flag != "" {
			fmt.Fprintf(&text, "; change that with %s", skip.Flag)
		} else if skip.Reason == reasonNames[otherVariant] {
			text.WriteString("; only the variants of Lichess can be replayed")
		}
	}
	return errors.New(text.String())
}
