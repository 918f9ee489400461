package assets

import _ "embed" // for go:embed

//go:embed computers-2000.csv
var computers2000 string

// Computers2000 returns, as CSV, the FIDE ratings of the people who played 168
// games against 30 chess programs up to July 2000. The games were collected by
// Chris Carson and selected by Walter Koroljow.
func Computers2000() string { return computers2000 }
