package repair

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// slip is a kind of mistake that the mender puts right.
type slip struct {
	// wrong says what was wrong. In it, OLD and NEW stand for the text before and after the mend.
	wrong string
	// guesses is true if the mend decides what a value is, where others only restore punctuation or spelling.
	guesses bool
	// habit names a format that always writes this way. It is empty for what only a person does.
	habit string
	// usual lists what JSON writes in its place. A file that mostly writes that has slips, and no habit.
	usual string
}

var (
	noComma            = slip{wrong: "a comma was missing", habit: "no commas", usual: ","}
	semicolon          = slip{wrong: "a semicolon stood for a comma", habit: "semicolons for commas", usual: ","}
	extraComma         = slip{wrong: "there was a comma too many", habit: "empty entries"}
	noColon            = slip{wrong: "a colon was missing", habit: "no colons", usual: ":"}
	equalsSign         = slip{wrong: "an equals sign stood for a colon", habit: "equals signs for colons", usual: ":"}
	singleQuotes       = slip{wrong: "single quotes stood for double ones", habit: "single quotes", usual: `": ",`}
	curlyQuotes        = slip{wrong: "curly quotes stood for straight ones"}
	noClosingQuote     = slip{wrong: "a closing quote was missing", habit: "texts that do not end as in JSON"}
	noOpeningQuote     = slip{wrong: "an opening quote was missing from NEW", guesses: true, habit: "unpaired quotes"}
	noQuotes           = slip{wrong: "the text NEW had no quotes", guesses: true, habit: "texts without quotes"}
	otherWord          = slip{wrong: "OLD stood for NEW", habit: "its own words", usual: "true false null"}
	otherNumber        = slip{wrong: "OLD stood for NEW", habit: "its own spelling of numbers"}
	noOpeningBracket   = slip{wrong: "an opening NEW was missing", guesses: true, habit: "unpaired brackets"}
	noClosingBracket   = slip{wrong: "a closing NEW was missing, here or earlier", guesses: true}
	noOutdentedBracket = slip{wrong: "a closing NEW was missing where the indentation ends"}
	extraBracket       = slip{wrong: "a closing OLD had no opening one, and is dropped", guesses: true}
)

func (s slip) note(path doc.Path, line int, before, after string) note.Note {
	kind := respelled
	if s.guesses {
		kind = madeUp
	}
	wrong := strings.NewReplacer("OLD", excerpt(before), "NEW", excerpt(after)).Replace(s.wrong)
	return kind(path, fmt.Sprintf("Line %d: %s.", line, wrong))
}

func (s slip) isBracket() bool {
	return s == noOpeningBracket || s == noClosingBracket || s == noOutdentedBracket || s == extraBracket
}

// isHabit reports whether a slip that text has count times is rather the way in which its format is written.
func (s slip) isHabit(text string, count int) bool {
	if count < 2 || s.habit == "" {
		return false
	}
	usual := 0
	for spelling := range strings.FieldsSeq(s.usual) {
		usual += strings.Count(text, spelling)
	}
	return 4*count > usual
}
