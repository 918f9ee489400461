package endings

import (
	"strings"

	"chesslab/engine/endgame"
	"chesslab/engine/study"
	"chesslab/stats/internal/null"
)

// depths are plies, or null where a metric does not apply or was not asked for.
type depths struct {
	DTZ   *endgame.Plies `json:"dtz"`
	DTZ50 *endgame.Plies `json:"dtz50"`
	DTC   *endgame.Plies `json:"dtc"`
	DTM   *endgame.Plies `json:"dtm"`
	DTF   *endgame.Plies `json:"dtf"`
	Exact *bool          `json:"depth_exact"`
}

func depthsOf(v endgame.Value) depths {
	var d depths
	exact := true
	get := func(metric endgame.Metric) *endgame.Plies {
		depth := v.Depth(metric)
		if !depth.Known {
			return nil
		}
		exact, d.Exact = exact && depth.Exact, &exact
		return &depth.Plies
	}
	d.DTZ, d.DTZ50, d.DTC, d.DTM, d.DTF = get(endgame.DTZ), get(endgame.DTZ50), get(endgame.DTC), get(endgame.DTM), get(endgame.DTF)
	return d
}

type mark struct {
	Mark       *string        `json:"mark"`
	Quality    *string        `json:"quality"`
	Conceded   *endgame.Plies `json:"conceded"`
	ConcededIn *string        `json:"conceded_in"`
}

var qualities = map[endgame.Mark]string{
	endgame.OnlyLegal: "only-legal", endgame.OnlyMove: "only-move", endgame.Best: "best", endgame.EqualBest: "equal-best",
	endgame.Concedes: "concedes", endgame.DropsQuarter: "drops-quarter", endgame.DropsHalf: "drops-half",
}

func markOf(m endgame.Move) mark {
	result := mark{Mark: null.IfZero(m.Annotation()), Quality: null.IfZero(qualities[m.Mark])}
	if m.Mark == endgame.Concedes {
		result.Conceded, result.ConcededIn = &m.Conceded, null.IfZero(m.ConcededIn.String())
	}
	return result
}

type moveJSON struct {
	SAN    string  `json:"san"`
	UCI    string  `json:"uci"`
	Result string  `json:"result"`
	Basis  *string `json:"basis"`
	depths
	mark
}

type lineJSON struct {
	Moves   []moveJSON `json:"moves"`
	Line    []string   `json:"line"`
	LineEnd *string    `json:"line_end"`
}

type positionJSON struct {
	FEN    string  `json:"fen"`
	ID     *string `json:"id"`
	Result string  `json:"result"`
	Basis  *string `json:"basis"`
	depths
	Spoiled *bool   `json:"spoiled"`
	Stopped *string `json:"stopped"`
	*lineJSON
}

var lineEnds = map[endgame.LineEnd]string{
	endgame.EndsInMate: "mate", endgame.EndsInPromotion: "promotion", endgame.EndsInStalemate: "stalemate",
	endgame.EndsDead: "dead", endgame.EndsInRepetition: "repetition", endgame.EndsUnsolved: "unsolved",
}

// NewPositionJSON describes an analysis, as a value for encoding/json. Moves and line are
// left out unless withMoves is set.
func NewPositionJSON(a endgame.Analysis, id string, withMoves bool) any {
	j := positionJSON{
		FEN: a.Position.FEN(), ID: null.IfZero(id), Result: a.Result.String(), Basis: null.IfZero(basis(a.Value)),
		depths: depthsOf(a.Value), Stopped: null.IfZero(a.Stopped.String()),
	}
	if spoiled := study.Spoiled(a.Position, a.Value); spoiled || j.DTZ50 != nil && study.FiftyMoveNotice(a.Position, a.Value) == "" {
		j.Spoiled = &spoiled
	}
	if !withMoves {
		return j
	}
	j.lineJSON = &lineJSON{Moves: []moveJSON{}, Line: []string{}, LineEnd: null.IfZero(lineEnds[a.LineEnd])}
	for _, m := range a.Moves {
		j.Moves = append(j.Moves, moveJSON{m.SAN, m.UCI(), m.Result.String(), null.IfZero(basis(m.Value)), depthsOf(m.Value), markOf(m)})
	}
	position := a.Position
	for _, move := range a.Line {
		j.Line = append(j.Line, position.SAN(move))
		position = position.Play(move)
	}
	return j
}

type plyJSON struct {
	Move   int     `json:"move"`
	Side   string  `json:"side"`
	SAN    string  `json:"san"`
	FEN    string  `json:"fen"`
	Before string  `json:"before"`
	After  string  `json:"after"`
	Basis  *string `json:"basis"`
	mark
	Best *string `json:"best"`
	depths
}

type reviewJSON struct {
	Game    *string   `json:"game"`
	Plies   []plyJSON `json:"plies"`
	Stopped *string   `json:"stopped"`
}

// NewReviewJSON describes the review of the game with that title, as a value for encoding/json.
func NewReviewJSON(r study.Review, title string) any {
	j := reviewJSON{Game: null.IfZero(title), Stopped: null.IfZero(r.Stopped.String())}
	for _, ply := range r.Plies {
		p := ply.Before.Position
		better, _ := ply.Better()
		j.Plies = append(j.Plies, plyJSON{
			Move: p.MoveNumber(), Side: strings.ToLower(p.Turn().String()), SAN: ply.Played.SAN, FEN: p.FEN(),
			Before: ply.Before.Result.String(), After: ply.After.Result.String(), Basis: null.IfZero(plyBasis(ply)),
			mark: markOf(ply.Played), Best: null.IfZero(better.SAN), depths: depthsOf(ply.Played.Value),
		})
	}
	return j
}

// plyBasis is the weaker of the grounds for the results before and after a move.
func plyBasis(ply study.Ply) string {
	if ply.After.Result == endgame.Unknown || ply.Before.Result != endgame.Unknown && ply.Before.Basis > ply.After.Basis {
		return basis(ply.Before.Value)
	}
	return basis(ply.After)
}
