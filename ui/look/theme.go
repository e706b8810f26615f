// Package look holds the theme and the small widgets that every pane is built from.
package look

import (
	_ "embed"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Tone is a colour by its meaning. The zero Tone is ordinary text.
type Tone string

// The tones. A tone never carries a meaning alone: a sign or a word goes with it.
const (
	Plain   Tone = ""
	Muted   Tone = "muted"
	Accent  Tone = Tone(theme.ColorNamePrimary)
	Good    Tone = Tone(theme.ColorNameSuccess)
	Warn    Tone = Tone(theme.ColorNameWarning)
	Bad     Tone = Tone(theme.ColorNameError)
	Quoted  Tone = "quoted"  // text values
	Numeric Tone = "numeric" // numbers
	Keyword Tone = "keyword" // true, false and null
	Surface Tone = "surface" // behind lists
	Chrome  Tone = Tone(theme.ColorNameBackground)
	Border  Tone = Tone(theme.ColorNameSeparator)
)

// Color returns the tone in the current theme.
func (t Tone) Color() color.Color {
	if t == Plain {
		return theme.Color(theme.ColorNameForeground)
	}
	return theme.Color(fyne.ThemeColorName(t))
}

// Wash returns a faint form of the tone, to put behind text. Plain has none.
func (t Tone) Wash() color.Color {
	if t == Plain {
		return color.Transparent
	}
	c, _ := color.NRGBAModel.Convert(t.Color()).(color.NRGBA)
	c.A = 0x17
	return c
}

// Sign returns the glyph that says what the tone says, for those who cannot see its colour.
func (t Tone) Sign() string {
	switch t {
	case Good:
		return "✓"
	case Warn:
		return "⚠"
	case Bad:
		return "✗"
	}
	return "•"
}

// The choices of Theme, as the settings store them.
const (
	System = ""
	Light  = "light"
	Dark   = "dark"
)

// Theme returns the theme for System, Light or Dark.
func Theme(choice string) fyne.Theme { return appTheme{theme.DefaultTheme(), choice} }

type appTheme struct {
	fyne.Theme
	choice string
}

// palette holds each colour as RGBA, light then dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xf3f4f6ff, 0x20242bff},
	theme.ColorNameForeground:          {0x1b2028ff, 0xe4e8eeff},
	theme.ColorNamePrimary:             {0x1f5fc4ff, 0x6ba6ffff},
	theme.ColorNameHyperlink:           {0x1f5fc4ff, 0x6ba6ffff},
	theme.ColorNameSuccess:             {0x17733aff, 0x5fcb7fff},
	theme.ColorNameWarning:             {0x945a00ff, 0xe8b44cff},
	theme.ColorNameError:               {0xc02630ff, 0xff8580ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x0d1524ff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x240d0dff},
	theme.ColorNameButton:              {0xe1e4eaff, 0x343a45ff},
	theme.ColorNameDisabledButton:      {0xeaecf0ff, 0x2e333cff},
	theme.ColorNameDisabled:            {0x939ba7ff, 0x6f7885ff},
	theme.ColorNamePlaceHolder:         {0x737c89ff, 0x8b94a1ff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x16191eff},
	theme.ColorNameInputBorder:         {0xa0a8b4ff, 0x6f7885ff},
	theme.ColorNameSeparator:           {0xd7dbe2ff, 0x363c47ff},
	theme.ColorNameHeaderBackground:    {0xf3f4f6ff, 0x20242bff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2a2f38ff},
	theme.ColorNameOverlayBackground:   {0xfbfbfcff, 0x262b33ff},
	theme.ColorNameHover:               {0x1b20280f, 0xffffff10},
	theme.ColorNameFocus:               {0x1f5fc440, 0x6ba6ff48},
	theme.ColorNameSelection:           {0x1f5fc440, 0x6ba6ff48},
	theme.ColorNameScrollBar:           {0x1b202855, 0xffffff48},
	theme.ColorNameShadow:              {0x1b202830, 0x00000070},
	fyne.ThemeColorName(Muted):         {0x5b6573ff, 0x9aa4b2ff},
	fyne.ThemeColorName(Quoted):        {0x0b6670ff, 0x7fd0c9ff},
	fyne.ThemeColorName(Numeric):       {0x2748a8ff, 0x9dbcffff},
	fyne.ThemeColorName(Keyword):       {0x7b3cb0ff, 0xcfa6f7ff},
	fyne.ThemeColorName(Surface):       {0xffffffff, 0x16191eff},
}

func (t appTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.choice {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	pair, ok := palette[name]
	if !ok {
		return t.Theme.Color(name, variant)
	}
	c := pair[0]
	if variant == theme.VariantDark {
		c = pair[1]
	}
	rgba := color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
	if name == theme.ColorNameForeground {
		// Fyne draws a menu's shortcuts with the low byte of 95% of this alpha. For 0xffff they are all but invisible.
		r, g, b, _ := rgba.RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xff80}
	}
	return rgba
}

// Fyne's own monospace font has lines so tight that underscores and Japanese are clipped.
//
//go:embed font/NotoSansMono-Regular.ttf
var monoFont []byte

var mono = fyne.NewStaticResource("NotoSansMono-Regular.ttf", monoFont)

// Font leaves Fyne's monospace font for the Glyph face, which asks for it as bold.
func (t appTheme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace && !style.Bold {
		return mono
	}
	return t.Theme.Font(style)
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            textSize,
	theme.SizeNamePadding:         3,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameInlineIcon:      17,
	theme.SizeNameInputRadius:     4,
	theme.SizeNameSelectionRadius: 3,
	theme.SizeNameScrollBar:       10,
}

func (t appTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}
