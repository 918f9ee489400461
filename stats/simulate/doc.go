// Package simulate says which ratings could have produced a score, for one
// player or for a group whose ratings are spread about a mean.
//
// A [Record] holds the games. [New] checks it and returns an [Analysis], which
// gives the distribution of the total score under a [Hypothesis], by playing
// the games many times or by convolution, and the interval of ratings that the
// observed score does not reject.
//
// The model is Walter Koroljow's (Computer Chess Club, September 2000). Games
// are independent. A game's expected score is We = 1/(1 + 10^(-lead/400)), and
// its chance of a draw is dmax × 2 × min(We, 1 - We), where dmax is set for each
// hypothesis so that the games give a stated number of draws on average.
// Entrants' ratings are drawn uniformly over the spread, then shifted so that
// their mean is the assumed rating.
package simulate
