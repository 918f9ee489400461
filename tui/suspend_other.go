//go:build !unix

package tui

import "context"

// wakeUntil has nothing to do where Bubble Tea does not suspend.
func wakeUntil(context.Context) {}
