package ticket

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/model/disk"
)

func write(d editortest.Desk, path, number, content string) {
	file := disk.File{Path: path, Content: disk.Bytes([]byte(content))}
	_, err := d.Home.Write(disk.ForTicket(d.Context(), number), disk.Record{Action: "Edit"}, file)
	d.Must(err)
}

func TestTaggingLeavesEarlierWorkAndOtherTicketsAlone(t *testing.T) {
	d := editortest.NewDesk(t)
	path := d.File("slot.json", "[0]")
	write(d, path, "", "[1]")
	since := time.Now()
	write(d, path, "other", "[2]")
	write(d, path, "slip", "[3]")
	write(d, path, "", "[4]")
	tagged, err := Tag(t.Context(), d.Workspace, path, Scope{Number: "SUP-7", Since: since, Former: "slip"})
	d.Must(err)
	backups, err := d.Home.Backups(path)
	d.Must(err)
	var got []string
	for _, b := range backups {
		got = append(got, b.Ticket)
	}
	if want := []string{"SUP-7", "SUP-7", "other", ""}; tagged != 2 || !slices.Equal(got, want) {
		t.Errorf("tagged %d: %q", tagged, got)
	}
	if found, err := Find(d.Home, "sup-7"); err != nil || len(found) != 1 || len(found[0].Backups) != 2 {
		t.Errorf("found %v, %v", found, err)
	}
}

func TestATicketsWorkSpansARepairARestartAndTheOpenTab(t *testing.T) {
	d := editortest.NewDesk(t)
	path := d.File("slot.json", `{"gold": 1, "cut`)
	write(d, path, "7", `{"gold": 1}`)
	write(d, path, "7", `{"gold": 2}`)
	save := d.MustOpen(path)
	d.Set(save, "gold", "3")
	_, err := d.Write(save, editor.WriteOptions{})
	d.Must(err)
	work, err := WorkOn(t.Context(), d.Workspace, save.View(), Scope{Number: "7"})
	d.Must(err)
	writes := work.View.Writes()
	if len(writes) != 2 || writes[0].Revisions()[0].Document.Text() != `{"gold": 1}` {
		t.Errorf("got the writes %v", writes)
	}
	if !strings.Contains(work.Remark, "repair") {
		t.Errorf("the remark is %q", work.Remark)
	}
}

func TestANumberIsOneShortLine(t *testing.T) {
	for _, text := range []string{"48\n21", strings.Repeat("9", longestNumber+1)} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
