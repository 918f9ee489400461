package look

import (
	"cmp"

	"github.com/charmbracelet/colorprofile"
)

// Name names a theme that the user can choose.
type Name string

// The themes. Auto follows the terminal's background, as does ASCII.
const (
	Auto       Name = "auto"
	Dark       Name = "dark"
	Light      Name = "light"
	Colourless Name = "colourless"
	ASCII      Name = "ascii"
)

// Choice is the look that the user asks for. The zero Choice is the default.
type Choice struct {
	Name  Name
	Board Scheme
}

// Theme returns the chosen theme, as far as the terminal can show it.
func (c Choice) Theme(profile colorprofile.Profile, dark, ascii bool) Theme {
	if c.Name == Colourless {
		profile = colorprofile.ASCII
	}
	t := New(profile, c.Name == Dark || dark && c.Name != Light, ascii || c.Name == ASCII)
	t.Board = cmp.Or(c.Board, Brown)
	return t
}
