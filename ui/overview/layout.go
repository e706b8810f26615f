package overview

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const (
	cardGap        = 12
	leastCardWidth = 330
	mostCardWidth  = 520
)

// masonry puts each card in the column that is shortest so far. A card then stays in its column while it grows, so
// that nothing jumps away from under the pointer.
type masonry struct {
	placed  []fyne.CanvasObject
	columns int
	column  []int // of each placed card
	height  float32
}

func (m *masonry) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(leastCardWidth+2*cardGap, m.height)
}

func (m *masonry) Layout(cards []fyne.CanvasObject, size fyne.Size) {
	columns := max(int((size.Width-cardGap)/(leastCardWidth+cardGap)), 1)
	columns = min(columns, max(len(cards), 1))
	width := min(float32(int((size.Width-cardGap)/float32(columns)))-cardGap, mostCardWidth)
	if columns != m.columns || !slices.Equal(cards, m.placed) {
		m.columns = columns
		m.placed = slices.Clone(cards)
		m.column = nil
	}
	bottoms := make([]float32, columns)
	for i, card := range cards {
		card.Resize(fyne.NewSize(width, card.Size().Height)) // the height of wrapped text depends on the width
		card.Resize(fyne.NewSize(width, card.MinSize().Height))
		if i == len(m.column) {
			m.column = append(m.column, slices.Index(bottoms, slices.Min(bottoms)))
		}
		column := m.column[i]
		card.Move(fyne.NewPos(cardGap+float32(column)*(width+cardGap), bottoms[column]+cardGap))
		bottoms[column] += cardGap + card.Size().Height
	}
	m.height = slices.Max(bottoms) + cardGap
}

// fixedWidth makes controls line up from row to row, whatever they hold.
type fixedWidth float32

func withWidth(width float32, content ...fyne.CanvasObject) *fyne.Container {
	return container.New(fixedWidth(width), content...)
}

func (w fixedWidth) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(float32(w), 0)
	for _, o := range objects {
		size.Height = max(size.Height, o.MinSize().Height)
	}
	return size
}

func (fixedWidth) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, o := range objects {
		o.Resize(size)
	}
}
