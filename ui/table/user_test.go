package table_test

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/uitest"
)

// focused returns the list that has the keyboard.
func focused(u *uitest.User) *tree.View { return u.App.Canvas().Focused().(*tree.View) }

func click(u *uitest.User, list *tree.View, row, column int, held fyne.KeyModifier) {
	at := list.Locate(row, column)
	list.MouseDown(&desktop.MouseEvent{Modifier: held})
	test.TapAt(list, at)
	u.Settle()
}

func clickAmountTitle(u *uitest.User, list *tree.View) {
	test.TapAt(list, fyne.NewPos(list.Locate(0, amount).X, 5))
	u.Settle()
}

func wantRows(u *uitest.User, list *tree.View, want ...string) {
	u.Helper()
	var got []string
	for row := range list.Len() {
		got = append(got, list.Text(row))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		u.Fatalf("the rows are %q, want %q", got, want)
	}
}
