package wrap

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha1"
	"slices"
)

// aesCipher is AES in CBC mode, or in ECB mode when iv is nil.
type aesCipher struct {
	block cipher.Block
	iv    []byte
}

func newAES(key, iv []byte) (aesCipher, error) {
	block, err := aes.NewCipher(key)
	return aesCipher{block, iv}, err
}

// decrypt returns the plain text of data's whole blocks.
func (c aesCipher) decrypt(data []byte) []byte {
	plain := make([]byte, len(data)-len(data)%aes.BlockSize)
	if c.iv != nil {
		cipher.NewCBCDecrypter(c.block, c.iv).CryptBlocks(plain, data[:len(plain)])
		return plain
	}
	for at := 0; at < len(plain); at += aes.BlockSize {
		c.block.Decrypt(plain[at:], data[at:])
	}
	return plain
}

// encrypt works in place on whole blocks.
func (c aesCipher) encrypt(data []byte) []byte {
	if c.iv != nil {
		cipher.NewCBCEncrypter(c.block, c.iv).CryptBlocks(data, data)
		return data
	}
	for at := 0; at < len(data); at += aes.BlockSize {
		c.block.Encrypt(data[at:], data[at:])
	}
	return data
}

// seal encrypts with PKCS#7 padding.
func (c aesCipher) seal(plain []byte) []byte {
	n := aes.BlockSize - len(plain)%aes.BlockSize
	return c.encrypt(slices.Concat(plain, bytes.Repeat([]byte{byte(n)}, n)))
}

// open is the inverse of seal. Without valid padding, the data lost its end.
func (c aesCipher) open(data []byte) (plain []byte, whole bool) {
	plain = c.decrypt(data)
	if len(plain) == 0 || len(plain) != len(data) {
		return plain, false
	}
	n := int(plain[len(plain)-1])
	if n == 0 || n > aes.BlockSize || !bytes.HasSuffix(plain, bytes.Repeat([]byte{byte(n)}, n)) {
		return plain, false
	}
	return plain[:len(plain)-n], true
}

// head returns the start of the plain text, enough to tell whether the key is right.
func (c aesCipher) head(data []byte) []byte {
	plain, _ := c.open(data[:zeroRun(headOf(data))])
	if len(plain) < 2*aes.BlockSize && len(data) <= 2*aes.BlockSize {
		plain, _ = c.open(data) // its last byte may be zero by chance
	}
	return plain
}

func randomIV() []byte {
	iv := make([]byte, aes.BlockSize)
	_, _ = rand.Read(iv) // documented never to fail
	return iv
}

// openAfterIV opens data that starts with its IV, and writes with a new IV each time.
func openAfterIV(in input, cipherFor func(iv []byte) (aesCipher, error)) (wrapper, []byte, error) {
	if len(in.data) < 2*aes.BlockSize {
		return nil, nil, ErrStackMismatch
	}
	c, err := cipherFor(in.data[:aes.BlockSize])
	if err != nil {
		return nil, nil, err
	}
	plain, err := openPadded(c, in.data[aes.BlockSize:], in)
	return whole(func(plain []byte) ([]byte, error) {
		c, err := cipherFor(randomIV())
		if err != nil {
			return nil, err
		}
		return slices.Concat(c.iv, c.seal(plain)), nil
	}), plain, err
}

func openPadded(c aesCipher, sealed []byte, in input) ([]byte, error) {
	if !in.accepts(c.head(sealed)) {
		return nil, ErrStackMismatch
	}
	extra := len(sealed) % aes.BlockSize
	plain, whole := c.open(sealed[:len(sealed)-extra])
	switch {
	case !whole:
		return plain, damage(CutShort, len(in.data))
	case extra > 0:
		return plain, damage(StrayBytes, len(in.data)-extra)
	}
	return plain, nil
}

func openAES(_ context.Context, in input) (layer, []byte, error) {
	found := layer{spec: in.spec, label: "AES"}
	if in.spec.Mode != "ecb" && len(in.spec.IV) == 0 {
		var plain []byte
		var err error
		found.wrap, plain, err = openAfterIV(in, func(iv []byte) (aesCipher, error) { return newAES(in.spec.Key, iv) })
		return found, plain, err
	}
	c, err := newAES(in.spec.Key, append([]byte(nil), in.spec.IV...))
	if err != nil {
		return found, nil, err
	}
	found.wrap = whole(func(plain []byte) ([]byte, error) { return c.seal(plain), nil })
	plain, err := openPadded(c, in.data, in)
	return found, plain, err
}

func es3Cipher(password string, iv []byte) (aesCipher, error) {
	key, err := pbkdf2.Key(sha1.New, password, iv, 100, 16)
	if err != nil {
		return aesCipher{}, err
	}
	return newAES(key, iv)
}

func openES3(_ context.Context, in input) (layer, []byte, error) {
	if head := headOf(in.data); !isNoise(head) && !isNoise(head[:zeroRun(head)]) {
		return layer{}, nil, ErrStackMismatch
	}
	found := layer{label: "AES"}
	var plain []byte
	err := tryPasswords("an encrypted save", in.spec, in.password, func(password string) (err error) {
		found.password = password
		found.wrap, plain, err = openAfterIV(in, func(iv []byte) (aesCipher, error) { return es3Cipher(password, iv) })
		return err
	})
	return found, plain, err
}

// tryPasswords calls open with the profile's password and then the user's.
// open answers ErrStackMismatch to a wrong one.
func tryPasswords(format string, spec Spec, typed string, open func(password string) error) error {
	for _, password := range []string{spec.Password, typed} {
		if password == "" {
			continue
		}
		if err := open(password); err != ErrStackMismatch { //nolint:errorlint // the bare value is the signal
			return err
		}
	}
	if spec.Password != "" {
		return ErrStackMismatch
	}
	return passwordError(format, typed)
}
