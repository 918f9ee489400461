package crosstable_test

import (
	"fmt"
	"strings"
	"testing"

	"chesslab/stats/crosstable"
	eventreport "chesslab/tui/report/crosstable"
)

// BenchmarkOpen reads, checks and analyses a Swiss of 11 rounds, and builds its standings.
func BenchmarkOpen(b *testing.B) {
	for _, players := range []int{200, 2000, 9999} {
		text := crosstable.InventTRF(players)
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for b.Loop() {
				var event eventreport.Event
				tournament, err := crosstable.Read(strings.NewReader(text), "test")
				if err == nil {
					event.Analysis, err = crosstable.Analyse(tournament.Sections[0], crosstable.Options{})
				}
				if err != nil || len(event.Table(eventreport.StandingsView).Align()[0].Cells) != players {
					b.Fatal("the standings are not whole: ", err)
				}
			}
		})
	}
}

// BenchmarkSeason opens a folder of 50 Swisses of 9 rounds among 5,000 players, and builds the season's tables.
func BenchmarkSeason(b *testing.B) {
	for _, field := range []int{200, 500} {
		folder := crosstable.InventSeason(b, 50, 5000, field, 0)
		b.Run(fmt.Sprint(field, "-a-field"), func(b *testing.B) {
			for b.Loop() {
				season := eventreport.Season{Season: crosstable.OpenSeason(b, crosstable.Reading{}, crosstable.Options{}, folder)}
				if rows := len(season.Table(eventreport.SeasonView).Align()[0].Cells); rows != 5000 {
					b.Fatal(rows, " rows")
				}
				season.Table(eventreport.ImproversView).Align()
			}
		})
	}
}
