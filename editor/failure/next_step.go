package failure

import (
	"errors"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
)

// NextStep says what a user can do about an error, or nothing if its message already does.
func NextStep(err error) string {
	tooNew, _ := errors.AsType[*migrate.TooNewError](err)
	script, _ := errors.AsType[*migrate.ScriptError](err)
	switch {
	case tooNew != nil && tooNew.Unordered:
		return "It may come from a newer build, so it is left untouched. List its version in the profile, or use none."
	case Classify(err) == TooNew:
		return "It comes from a newer build of the game, so it is left untouched. Use a profile that knows that build."
	case Is[*BrokenProfileError](err):
		return "Nothing was written. Correct or remove that profile, or choose one for this save, which may be none."
	case Is[*UnsettledError](err):
		return "Nothing was written. Correct the fix, so that the check passes after it."
	case Is[*migrate.MissingStepError](err):
		return "Nothing was written. Add the step to the profile, or choose a target before the gap."
	case Is[*migrate.GenerationError](err):
		return "Nothing was written. Correct the generation by hand, or choose another profile."
	case script != nil && len(script.Path) == 0:
		return "Nothing was written. Correct that line of the profile."
	case script != nil:
		return "Nothing was written. Correct that value in the save, or that line of the profile."
	case Is[*DamagedError](err):
		return "The file is untouched. Repair shows what can be recovered."
	case Is[*BlockedError](err):
		return "Nothing was written. " + errorsAdvice(err)
	case Is[*disk.WriteError](err): // it says that the save is safe, and what to do
	case errors.Is(err, disk.ErrChanged):
		return "Nothing was overwritten. Close the game, then reload the save or write to another file."
	case errors.Is(err, disk.ErrLocked):
		return "Close the game, or wait for the other program, and try again."
	}
	return ""
}

func errorsAdvice(err error) string {
	blocked, _ := errors.AsType[*BlockedError](err)
	return blocked.Problems[0].Advice
}
