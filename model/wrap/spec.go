package wrap

import (
	"crypto/aes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Spec describes one layer. Kind is one of Kinds, or at the end of a profile's stack the name of a document format.
// Most kinds need nothing else, because their settings are read from the file.
type Spec struct {
	Kind string

	Text  string      // prefix, suffix: the text around the content
	Pairs [][2]string // substitute: {as stored, as meant}, applied in one pass
	Key   []byte      // xor: repeating; aes: 16, 24 or 32 bytes; godot-encrypted: a raw 32-byte key
	Mode  string      // one of the kind's variants, such as "ecb" for aes
	IV    []byte      // aes in CBC mode: a fixed IV. Without it, the IV is the first 16 bytes

	Name   string // charset: the encoding
	Custom Custom

	// base64: how to write when the file itself does not show it.
	NoPadding, URLSafe bool

	// Password is the game's fixed password, for es3-aes, openssl, godot-encrypted and
	// beasty. It is tried before Options.Password.
	Password string
}

// Kinds lists the kinds of layer.
func Kinds() []string {
	var names []string
	for _, k := range layerKinds {
		if k.name != KindCustom {
			names = append(names, k.name)
		}
	}
	return names
}

// Validate reports a setting that is missing or misplaced. It leaves the kind to format.Validate.
func (s Spec) Validate() error {
	for _, setting := range []struct {
		name          string
		set           bool
		needed, taken []string
	}{
		{"text", s.Text != "", []string{"prefix", "suffix"}, nil},
		{"pairs", len(s.Pairs) > 0, []string{"substitute"}, nil},
		{"key", len(s.Key) > 0, []string{"xor", "aes"}, []string{KindGodotEncrypted}},
		{"iv", len(s.IV) > 0, nil, []string{"aes"}},
		{"name", s.Name != "", []string{KindCharset}, nil},
		{"padding or alphabet", s.NoPadding || s.URLSafe, nil, []string{"base64"}},
		{"password", s.Password != "", nil, []string{KindES3, kindSalted, KindGodotEncrypted}},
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
	modes := kindNamed(s.Kind).modes
	switch {
	case slices.ContainsFunc(s.Pairs, func(p [2]string) bool { return p[0] == "" || p[1] == "" }):
		return errors.New("neither side of a pair may be empty")
	case s.Kind == KindGodotEncrypted && len(s.Key) != 0 && len(s.Key) != 32:
		return fmt.Errorf("the key has %d bytes; it needs 32", len(s.Key))
	case s.Kind == "aes" && !slices.Contains([]int{16, 24, 32}, len(s.Key)):
		return fmt.Errorf("the key has %d bytes; it needs 16, 24 or 32", len(s.Key))
	case s.Mode != "" && modes == nil:
		return errors.New("it takes no mode")
	case s.Mode != "" && !slices.Contains(modes, s.Mode):
		return fmt.Errorf("unknown mode %q; use %s", s.Mode, strings.Join(modes, " or "))
	case s.Kind == KindCharset:
		_, err := charsetNamed(s.Name)
		return err
	case len(s.IV) > 0 && (s.Mode == "ecb" || len(s.IV) != aes.BlockSize):
		return errors.New("an iv has 16 bytes and is for cbc only")
	}
	return nil
}
