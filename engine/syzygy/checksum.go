package syzygy

import (
	"hash/crc32"
	"math/bits"
	"slices"
)

// A file ends in a checksum of the rest: each chunk is hashed to 256 bits, and those hashes
// to 128. Both functions are of CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala.
const (
	checksumBytes = 16
	chunkBytes    = 16 << 20
	// mostSummed is the size up to which a file is checked whole on first use. That takes in
	// all of five men. A larger one would hold up a search for seconds, or for many minutes.
	mostSummed = 4 * chunkBytes
)

// CityHash's multipliers.
const (
	k0 = 0xc3a5c85c97cb3127
	k1 = 0xb492b66fbe98f273
	k2 = 0x9ae16a3b2f90404f
	k3 = 0xc949d7c7509e6557
)

// checksum hashes from 1 to mostSummed bytes.
func checksum(data []byte) []byte {
	var words []uint64
	for chunk := range slices.Chunk(data, chunkBytes) {
		words = append(words, hashChunk(chunk)...)
	}
	low, high := hashWords(words)
	return little.AppendUint64(little.AppendUint64(nil, low), high)
}

func shiftMix(x uint64) uint64 { return x ^ x>>47 }

func hashPair(u, v uint64) uint64 {
	const multiplier = 0x9ddfea08eb382d69
	return shiftMix((v^shiftMix((u^v)*multiplier))*multiplier) * multiplier
}

func rotate(x uint64, right int) uint64 { return bits.RotateLeft64(x, -right) }

// hashWords is CityHash128 for 4, 8, 12 or 16 words.
func hashWords(words []uint64) (low, high uint64) {
	a, b, rest := words[0]^k3, words[1], words[2:]
	var c, d uint64
	if n := len(rest); n == 2 {
		a = shiftMix(a*k1) * k1
		c = b*k1 + (hashPair(rest[0], rotate(rest[1]+16, 16)) ^ rest[1])
		d = shiftMix(a + rest[0])
	} else {
		c = hashPair(rest[n-1]+k1, a)
		d = hashPair(b+uint64(8*n), c+rest[n-2])
		a += d
		for ; len(rest) > 2; rest = rest[2:] {
			a = (a ^ shiftMix(rest[0]*k1)*k1) * k1
			c = (c ^ shiftMix(rest[1]*k1)*k1) * k1
			b, d = b^a, d^c
		}
	}
	a, b = hashPair(a, c), hashPair(d, b)
	return a ^ b, hashPair(b, a)
}

// hashChunk is CityHashCrc256.
func hashChunk(data []byte) []uint64 {
	const round = 6 * stride
	var seed uint32
	if len(data) < round {
		seed, data = ^uint32(len(data)), slices.Concat(data, make([]byte, round-len(data)))
	}
	word := func(at int) uint64 { return little.Uint64(data[at:]) }
	size := uint64(len(data))
	first, second := hashPair(word(96)+k0, size), word(120)*k0+size
	m := mixer{
		state: [...]uint64{word(56) + k0, word(96) + k0, first, second, word(184) + uint64(seed), first + second},
		crcs:  [lanes]uint32{seed},
	}
	at := 0
	for rounds := len(data) / round * round; at < rounds; at += 2 * stride {
		m.mix(data[at:], 1, 1)
		m.mix(data[at+stride:], k0, 0)
	}
	for ; at < len(data); at += stride {
		m.mix(data[min(at, len(data)-stride):], k0, 0)
	}
	m.flush()

	s, crc := m.state, func(lane int) uint64 { return uint64(m.crcs[lane]) }
	h, j := crc(2)+crc(1)<<32, crc(4)+crc(3)<<32
	a, b, c, d := hashPair(s[0], j), s[1]+h, hashPair(s[2], crc(0))+crc(3), hashPair(s[3], s[4]+first)
	j += s[4]
	e, f, g := hashPair(a, d)+j, hashPair(b, c)+a, hashPair(j, crc(3)+hashPair(h, s[5]))+c
	x := shiftMix((a+g)*k0)*k0 + b
	y := shiftMix(x*k0)*k0 + c
	z := shiftMix((y+e)*k0) * k0
	sum := e + f + g + h
	return []uint64{sum, sum + second + x, sum + second + x + y, sum + second + x + y + z}
}

const (
	lanes  = 5
	stride = 8 * lanes
)

// A mixer is the state of hashChunk. Each lane's words go into a CRC, many at a time for speed.
type mixer struct {
	state   [lanes + 1]uint64
	crcs    [lanes]uint32
	pending [lanes][4096]byte
	filled  int
}

func (m *mixer) mix(data []byte, multiplier uint64, twist int) {
	oldest := m.state[0]
	for lane, turn := range [lanes]int{41, 27, 41, 33, 25} {
		m.state[lane] = rotate(m.state[lane+1], turn^twist)*multiplier + little.Uint64(data[8*lane:])
		little.PutUint64(m.pending[lane][m.filled:], m.state[lane])
	}
	m.state[lanes] = oldest
	if m.filled += 8; m.filled == len(m.pending[0]) {
		m.flush()
	}
}

func (m *mixer) flush() {
	table := crc32.MakeTable(crc32.Castagnoli)
	for lane, crc := range m.crcs {
		// CityHash uses the bare instruction, without the standard CRC's inversions.
		m.crcs[lane] = ^crc32.Update(^crc, table, m.pending[lane][:m.filled])
	}
	m.filled = 0
}
