package wrap

import (
	"crypto/aes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Spec describes one layer. Kind is one of Kinds; most kinds need nothing else,
// because their settings are read from the file.
type Spec struct {
	Kind string

	Text  string      // prefix, suffix: the text around the content
	Pairs [][2]string // substitute: {as stored, as meant}, applied in one pass
	Key   []byte      // xor: repeating; aes: 16, 24 or 32 bytes; godot-encrypted: a raw 32-byte key
	Mode  string      // aes: "cbc" (the default) or "ecb", both with PKCS#7 padding
	IV    []byte      // aes in CBC mode: a fixed IV. Without it, the IV is the first 16 bytes

	// base64: how to write when the file itself does not show it.
	NoPadding, URLSafe bool

	// Password is the game's fixed password, for es3-aes, godot-encrypted and
	// beasty. It is tried before Options.Password.
	Password string
}

// Kinds lists every valid Spec.Kind. The last five say what the innermost text
// is, so they can only end a stack.
func Kinds() []string {
	var names []string
	for _, k := range layerKinds() {
		names = append(names, k.name)
	}
	return append(names, bodyKinds...)
}

// Validate reports an unknown kind, and a setting that is missing or misplaced.
func (s Spec) Validate() error {
	if !slices.Contains(Kinds(), s.Kind) {
		return fmt.Errorf("unknown wrapper %q; the kinds are %s", s.Kind, strings.Join(Kinds(), ", "))
	}
	for _, setting := range []struct {
		name          string
		set           bool
		needed, taken []string
	}{
		{"text", s.Text != "", []string{"prefix", "suffix"}, nil},
		{"pairs", len(s.Pairs) > 0, []string{"substitute"}, nil},
		{"key", len(s.Key) > 0, []string{"xor", "aes"}, []string{kindGodotEncrypted}},
		{"mode or iv", s.Mode != "" || len(s.IV) > 0, nil, []string{"aes"}},
		{"padding or alphabet", s.NoPadding || s.URLSafe, nil, []string{"base64"}},
		{"password", s.Password != "", nil, []string{kindES3, kindGodotEncrypted, kindBeasty}},
	} {
		needed := slices.Contains(setting.needed, s.Kind)
		if needed && !setting.set {
			return fmt.Errorf("wrapper %s needs its %s", s.Kind, setting.name)
		}
		if setting.set && !needed && !slices.Contains(setting.taken, s.Kind) {
			return fmt.Errorf("wrapper %s takes no %s", s.Kind, setting.name)
		}
	}
	if err := s.validateValues(); err != nil {
		return fmt.Errorf("wrapper %s: %w", s.Kind, err)
	}
	return nil
}

func (s Spec) validateValues() error {
	switch {
	case slices.ContainsFunc(s.Pairs, func(p [2]string) bool { return p[0] == "" || p[1] == "" }):
		return errors.New("neither side of a pair may be empty")
	case s.Kind == kindGodotEncrypted && len(s.Key) != 0 && len(s.Key) != 32:
		return fmt.Errorf("the key has %d bytes; it needs 32", len(s.Key))
	case s.Kind == "aes" && !slices.Contains([]int{16, 24, 32}, len(s.Key)):
		return fmt.Errorf("the key has %d bytes; it needs 16, 24 or 32", len(s.Key))
	case !slices.Contains([]string{"", "cbc", "ecb"}, s.Mode):
		return fmt.Errorf("unknown mode %q; use cbc or ecb", s.Mode)
	case len(s.IV) > 0 && (s.Mode == "ecb" || len(s.IV) != aes.BlockSize):
		return errors.New("an iv has 16 bytes and is for cbc only")
	}
	return nil
}

// splitStack validates stack and separates the layers from the kind of text inside them.
func splitStack(stack []Spec) (layers []Spec, inner Spec, err error) {
	for i, s := range stack {
		if err := s.Validate(); err != nil {
			return nil, inner, err
		}
		if slices.Contains(bodyKinds, s.Kind) {
			if i != len(stack)-1 {
				return nil, inner, fmt.Errorf("wrapper %s must be the last of its stack", s.Kind)
			}
			return stack[:i], s, nil
		}
	}
	return stack, inner, nil
}
