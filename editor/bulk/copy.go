package bulk

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
)

// ErrNotUTF8 refuses to copy text whose bytes a clipboard would change.
var ErrNotUTF8 = errors.New("it holds text that is not UTF-8, whose bytes would be spoilt")

// Copy returns the targets as JSON, and their values. Several make a list.
func Copy(ctx context.Context, root doc.Value, targets Targets) (text string, values []doc.Value, err error) {
	var texts []string
	err = targets.each(ctx, root, func(hit editor.Hit) error {
		texts = append(texts, hit.Value.Pretty())
		values = append(values, hit.Value)
		return nil
	})
	if err != nil {
		return "", nil, err
	}
	if len(texts) == 0 {
		return "", nil, errNoTargets
	}
	text = strings.Join(texts, ",\n")
	if len(texts) > 1 {
		text = "[\n" + text + "\n]"
	}
	if !utf8.ValidString(text) {
		return "", nil, ErrNotUTF8
	}
	return text, values, nil
}
