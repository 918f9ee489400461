package crosstable

// These give the benchmarks of the whole path their input.

func InventTRF(players int) string { return invent(1, players, 1600, 300, 100).swiss(11, 0.02).trf() }

var InventSeason, OpenSeason = inventSeason, openSeason
