package assets

import _ "embed" // for go:embed

// Crosstable is a made-up tournament in the form of a US Chess crosstable. To make it again:
//
//	go test ./stats/crosstable -run Sample -update
func Crosstable() string { return crosstable }

//go:embed crosstable.txt
var crosstable string
