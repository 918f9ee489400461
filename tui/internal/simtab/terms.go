package simtab

import "chesslab/tui/internal/shell"

// Terms implements shell.Tab.
func (t *Tab) Terms() []shell.Term {
	if t.showsMatch() {
		return matchTerms
	}
	return []shell.Term{
		{Name: "Rating", Meaning: "The strength that is assumed for the player, or on average for the group. The tab asks how often that strength gives the score that was seen."},
		{Name: "Spread", Meaning: "The width of the range that a group's ratings are drawn from, anew for each trial. With 200, they lie within about 100 of the mean."},
		{Name: "Draws", Meaning: "How many of the games are drawn on average. Draws are likeliest between equals, and more of them make the total steadier."},
		{Name: "Trial", Meaning: "One replay of all the games, with results drawn by chance. The run starts slowly so that the histogram can be seen to form."},
		{Name: "Exact", Meaning: "The same distribution worked out by adding up the chances game by game, with no trials."},
		{Name: "Sigma", Meaning: "The standard deviation of the total score: how far chance alone usually moves it."},
		{Name: "Tail", Meaning: "The chance of the observed score or one still further from the mean. Each simulated figure has its standard error beside it, and 95% of runs stay inside the band."},
		{Name: "Level", Meaning: "A 90% interval holds every rating that leaves at least 5% in both tails, and a 95% one 2.5%. Such intervals hold the true rating at least that often."},
		{Name: "Performance", Meaning: "The one rating that expects exactly the observed score."},
		{Name: "Published", Meaning: "Walter Koroljow's intervals for the built-in games. He called them 95%, but they leave 5% in each tail, so they are 90% intervals."},
	}
}
