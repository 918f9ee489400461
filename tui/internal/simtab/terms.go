package simtab

import "chesslab/tui/internal/frame"

// Terms explains the words of the rating views.
func (*ratingStudy) Terms() []frame.Term { return ratingTerms }

// Terms explains the words of the match views.
func (*matchStudy) Terms() []frame.Term { return matchTerms }

var ratingTerms = []frame.Term{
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

var matchTerms = []frame.Term{
	{Name: "Elo", Meaning: "How much stronger the engine is than its opponent. The true lead is within the ± figure 95 times in 100."},
	{Name: "nElo", Meaning: "Normalised Elo: the lead measured against the scatter of the results. It sets how many games are needed to see the lead, whatever the draw rate."},
	{Name: "LOS", Meaning: "Likelihood of superiority: the chance that the engine is the stronger of the two."},
	{Name: "Pair", Meaning: "One opening played with both colours, worth 0 to 2 points. Pairs cancel the opening's bias, so the figures come from them where they can."},
	{Name: "Ratios", Meaning: "Level pairs are worth one point. The pairs ratio is pairs won over pairs lost. WL/DD is pairs of a win and a loss over pairs of two draws."},
	{Name: "SPRT", Meaning: "A test that plays until the games favour one of two leads, its bounds. It passes for the upper one and fails for the lower."},
	{Name: "LLR", Meaning: "Log-likelihood ratio: the evidence for the upper bound over the lower. The test ends when it reaches a limit."},
	{Name: "Model", Meaning: "The unit of the bounds. normalized is nElo, as in fastchess and fishtest; logistic is Elo; bayesian is BayesElo; cutechess is Elo as that program tests it."},
	{Name: "Alpha, beta", Meaning: "The chance of passing when the lower bound is the truth, and of failing when the upper one is."},
	{Name: "Games left", Meaning: "The median of simulated continuations, each with a strength drawn from those that the games so far allow. Eight in ten end within the range."},
	{Name: "For White", Meaning: "White's score in an opening, whichever engine had it. Far from 50%, the opening is one-sided."},
	{Name: "Joint ratings", Meaning: "The ratings that best explain all the games of three or more engines, around a mean of 0."},
}
