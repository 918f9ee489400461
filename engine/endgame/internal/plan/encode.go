package plan

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

// A plan is stored so that the work of finding it is not lost. docs/solver.md describes the format.

const (
	formatVersion = 1
	sliceBytes    = 4*8 + slice.MaxPieces + 3
	nodeBytes     = sliceBytes + 3
	edgeBytes     = 6 + slice.MaxPieces + 4
)

// The bits of a node's flags, and of an edge's.
const (
	isThawed = 1 << iota
	isAdjudicated
	isPartial
	isLatest
)

const (
	promotes = 1 << iota
	glides
)

// withRaces is added to the rung.
const withRaces = 1 << 7

// KeyPrefix tells a plan's key from a table's.
const KeyPrefix = "plan"

var (
	order     = binary.LittleEndian
	errFormat = errors.New("not a plan")
)

// Key names the plan that is stored for these rules, whatever its rung and races.
func (r *Rules) Key() (key Key) {
	text := append(appendSlice(nil, &r.Start), byte(r.Prover), bit(r.Strict, 1), formatVersion, horizon.Version)
	sum := sha256.Sum256(appendLimits(text, &r.Limits))
	copy(key[copy(key[:], KeyPrefix):], sum[:])
	return key
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

func appendSlice(to []byte, s *slice.Slice) []byte {
	for _, squares := range [...]board.Bitboard{s.Pawns[board.White], s.Pawns[board.Black], s.Queen, s.Wild} {
		to = order.AppendUint64(to, uint64(squares))
	}
	return append(to, byte(s.Pieces[0]), byte(s.Pieces[1]), byte(s.Pieces[2]), byte(s.Prover), byte(s.Span), byte(s.Passed))
}

func appendLimits(to []byte, limits *slice.Limits) []byte {
	for _, barred := range limits {
		for _, squares := range barred {
			to = order.AppendUint64(to, uint64(squares))
		}
	}
	return to
}

// AppendTo writes a plan out. Of its rules it keeps only what their key leaves out.
func (p *Plan) AppendTo(data []byte) []byte {
	data = append(slices.Grow(data, 2+len(p.Nodes)*nodeBytes+len(p.edges)*edgeBytes), formatVersion, byte(p.Rung)|bit(p.Races, withRaces))
	for i := range p.Nodes {
		node, edges := &p.Nodes[i], p.Edges(Index(i))
		flags := bit(node.Slice.Thawed, isThawed) | bit(node.Adjudicated, isAdjudicated) | bit(node.Partial, isPartial) | bit(p.isLatest(Index(i)), isLatest)
		data = order.AppendUint16(append(appendSlice(data, &node.Slice), flags), uint16(len(edges)))
		for _, edge := range edges {
			e := &edge.Exit
			data = append(data, byte(e.Side), byte(e.Mover), byte(e.Victim), byte(e.From), byte(e.To), bit(e.Promotes, promotes)|bit(e.Glides, glides))
			data = order.AppendUint32(append(data, byte(e.Origins[0]), byte(e.Origins[1]), byte(e.Origins[2])), uint32(edge.Child))
		}
	}
	return data
}

// Decode reads a plan that was written for the given rules. Its keys are worked out
// afresh, so no node can be taken for another's table.
func Decode(data []byte, rules Rules) (*Plan, error) {
	if len(data) < 2 || data[0] != formatVersion || Rung(data[1]&^withRaces) >= Rungs {
		return nil, errFormat
	}
	rules.Rung, rules.Races, data = Rung(data[1]&^withRaces), data[1]&withRaces != 0, data[2:]
	b := builder{Plan: &Plan{Rules: rules, Revised: true, index: map[slice.Slice]Index{}}}
	for len(data) >= nodeBytes {
		flags, size := data[sliceBytes], nodeBytes+edgeBytes*int(order.Uint16(data[sliceBytes+1:]))
		node := Node{Slice: sliceOf(data), Adjudicated: flags&isAdjudicated != 0, Partial: flags&isPartial != 0, firstEdge: int32(len(b.edges))}
		if node.Slice.Thawed = flags&isThawed != 0; size > len(data) || !node.Slice.IsValid() {
			return nil, errFormat
		}
		for rest := data[nodeBytes:size]; len(rest) > 0; rest = rest[edgeBytes:] {
			edge := edgeOf(rest)
			if uint32(edge.Child) >= uint32(len(b.Nodes)) || !edge.Exit.Fits(&node.Slice) {
				return nil, errFormat
			}
			b.edges = append(b.edges, edge)
		}
		node.endEdge = int32(len(b.edges))
		if node.Key = b.keyOf(&node); flags&isLatest != 0 {
			b.index[node.Slice] = Index(len(b.Nodes))
		}
		b.Nodes, b.Cost, data = append(b.Nodes, node), b.Cost+CostOf(&node.Slice, &b.Limits), data[size:]
	}
	if _, ok := b.Find(rules.Start); !ok || len(data) > 0 {
		return nil, errFormat
	}
	return b.Plan, nil
}

func sliceOf(data []byte) slice.Slice {
	squares := func(i int) board.Bitboard { return board.Bitboard(order.Uint64(data[8*i:])) }
	return slice.Slice{
		Pawns: [2]board.Bitboard{squares(0), squares(1)}, Queen: squares(2), Wild: squares(3),
		Pieces: [...]slice.Piece{slice.Piece(data[32]), slice.Piece(data[33]), slice.Piece(data[34])},
		Prover: board.Color(data[35]), Span: slice.Span(data[36]), Passed: board.Square(data[37]),
	}
}

func edgeOf(data []byte) Edge {
	return Edge{Child: Index(order.Uint32(data[9:])), Exit: slice.Exit{
		Side: board.Color(data[0]), Mover: slice.Man(data[1]), Victim: slice.Man(data[2]), From: board.Square(data[3]), To: board.Square(data[4]),
		Promotes: data[5]&promotes != 0, Glides: data[5]&glides != 0,
		Origins: [...]slice.Origin{slice.Origin(data[6]), slice.Origin(data[7]), slice.Origin(data[8])},
	}}
}
