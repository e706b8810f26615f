package doc

type actionKind uint8

const (
	keep actionKind = iota
	write
	carry
	verbatim
	remove
	rename
)

// Action is what to do with a match. The zero Action keeps it.
type Action struct {
	value Value // of a rename, the text is the new key
	kind  actionKind
	tag   uint8
}

// Write puts a new value there, laid out like its neighbours. Missing parents are created.
func Write(v Value) Action { return Action{kind: write, value: v} }

// Carry puts a value from elsewhere in the document there, changing only its indentation.
func Carry(v Value) Action { return Action{kind: carry, value: v} }

// Verbatim puts a value there exactly as it is spelled.
func Verbatim(v Value) Action { return Action{kind: verbatim, value: v} }

// Remove takes the entry out of its container.
func Remove() Action { return Action{kind: remove} }

// Rename gives a member another key, in place.
func Rename(key string) Action { return Action{kind: rename, value: Value{text: key}} }

// Tagged counts the action in the second of the Tallies.
func (a Action) Tagged() Action {
	a.tag = 1
	return a
}

// Removes reports whether the action takes the entry away.
func (a Action) Removes() bool { return a.kind == remove }

// Replaces reports whether the action puts another value there.
func (a Action) Replaces() bool { return a.kind >= write && a.kind <= verbatim }

// needsEntry reports whether the action is on an entry of a container, and not on its value.
func (a Action) needsEntry() bool { return a.kind == remove || a.kind == rename }
