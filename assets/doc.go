// Package assets holds the samples that are built into the program.
package assets
