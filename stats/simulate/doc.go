// Package simulate says which ratings could have produced a score.
package simulate
