package wrap

import (
	"context"
	"crypto/aes"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"hash"
	"slices"
)

const (
	saltedMagic = "Salted__"
	saltSize    = 8
)

// keyDerivation makes size bytes of key and IV from a password.
type keyDerivation struct {
	name   string
	derive func(password string, salt []byte, size int) ([]byte, error)
}

// keyDerivations are CryptoJS's, and those of openssl enc without and with -pbkdf2. The file does not name its own.
var keyDerivations = []keyDerivation{
	{name: "md5", derive: bytesToKey(md5.New)},
	{name: "sha256", derive: bytesToKey(sha256.New)},
	{name: "pbkdf2", derive: func(password string, salt []byte, size int) ([]byte, error) {
		return pbkdf2.Key(sha256.New, password, salt, 10_000, size)
	}},
}

func derivationModes() (names []string) {
	for _, d := range keyDerivations {
		names = append(names, d.name)
	}
	return names
}

// bytesToKey is OpenSSL's EVP_BytesToKey with one round.
func bytesToKey(newHash func() hash.Hash) func(string, []byte, int) ([]byte, error) {
	return func(password string, salt []byte, size int) ([]byte, error) {
		var derived, last []byte
		for len(derived) < size {
			h := newHash()
			h.Write(slices.Concat(last, []byte(password), salt))
			last = h.Sum(nil)
			derived = append(derived, last...)
		}
		return derived[:size], nil
	}
}

func (d keyDerivation) cipher(password string, salt []byte) (AES, error) {
	const keySize = 32
	derived, err := d.derive(password, salt, keySize+aes.BlockSize)
	if err != nil {
		return AES{}, err
	}
	return NewAES(derived[:keySize], derived[keySize:])
}

func writeSalted(spec Spec) wrapper {
	derivation := keyDerivations[max(0, slices.Index(derivationModes(), spec.Mode))]
	return whole(func(plain []byte) ([]byte, error) {
		salt := randomIV()[:saltSize]
		c, err := derivation.cipher(spec.Password, salt)
		if err != nil {
			return nil, err
		}
		return slices.Concat([]byte(saltedMagic), salt, c.Encrypt(plain)), nil
	})
}

func openSalted(_ context.Context, in input) (layer, []byte, error) {
	const start = len(saltedMagic) + saltSize
	found := layer{label: "OpenSSL AES"}
	if len(in.data) < start+aes.BlockSize {
		return found, nil, Damage(CutShort, len(in.data))
	}
	var plain []byte
	err := TryPasswords(
		"a save encrypted by OpenSSL or CryptoJS",
		in.spec.Password,
		in.password,
		func(password string) error {
			for _, derivation := range keyDerivations {
				if in.spec.Mode != "" && in.spec.Mode != derivation.name {
					continue
				}
				c, err := derivation.cipher(password, in.data[len(saltedMagic):start])
				if err != nil {
					return err
				}
				plain, err = openPadded(c, in.data[start:], in)
				if !errors.Is(err, ErrStackMismatch) {
					found.password = password
					found.spec.Mode = derivation.name
					found.wrap = writeSalted(Spec{Mode: derivation.name, Password: password})
					return err
				}
			}
			return ErrStackMismatch
		},
	)
	return found, plain, err
}
