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

	"github.com/savewright/savewright/model/wrap/blob"
)

// AES is AES in CBC mode, or in ECB mode when iv is nil.
type AES struct {
	block cipher.Block
	iv    []byte
}

// NewAES takes a key of 16, 24 or 32 bytes.
func NewAES(key, iv []byte) (AES, error) {
	block, err := aes.NewCipher(key)
	if len(iv) == 0 {
		iv = nil
	}
	return AES{block: block, iv: iv}, err
}

// decryptBlocks returns the plain text of data's whole blocks.
func (c AES) decryptBlocks(data []byte) []byte {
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

// encryptBlocks works in place on whole blocks.
func (c AES) encryptBlocks(data []byte) []byte {
	if c.iv != nil {
		cipher.NewCBCEncrypter(c.block, c.iv).CryptBlocks(data, data)
		return data
	}
	for at := 0; at < len(data); at += aes.BlockSize {
		c.block.Encrypt(data[at:], data[at:])
	}
	return data
}

// Encrypt adds PKCS#7 padding.
func (c AES) Encrypt(plain []byte) []byte {
	n := aes.BlockSize - len(plain)%aes.BlockSize
	return c.encryptBlocks(slices.Concat(plain, bytes.Repeat([]byte{byte(n)}, n)))
}

// Decrypt is the inverse of Encrypt. Without valid padding, the data lost its end.
func (c AES) Decrypt(data []byte) (plain []byte, whole bool) {
	plain = c.decryptBlocks(data)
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
func (c AES) head(data []byte) []byte {
	plain, _ := c.Decrypt(data[:blob.ZeroRun(blob.Head(data))])
	if len(plain) < 2*aes.BlockSize && len(data) <= 2*aes.BlockSize {
		plain, _ = c.Decrypt(data) // its last byte may be zero by chance
	}
	return plain
}

func randomIV() []byte {
	iv := make([]byte, aes.BlockSize)
	_, _ = rand.Read(iv) // documented never to fail
	return iv
}

// openAfterIV opens data that starts with its IV, and writes with a new IV each time.
func openAfterIV(in input, cipherFor func(iv []byte) (AES, error)) (wrapper, []byte, error) {
	if len(in.data) < 2*aes.BlockSize {
		return nil, nil, ErrStackMismatch
	}
	c, err := cipherFor(in.data[:aes.BlockSize])
	if err != nil {
		return nil, nil, err
	}
	plain, err := openPadded(c, in.data[aes.BlockSize:], in)
	return afterRandomIV(cipherFor), plain, err
}

func afterRandomIV(cipherFor func(iv []byte) (AES, error)) wrapper {
	return whole(func(plain []byte) ([]byte, error) {
		c, err := cipherFor(randomIV())
		if err != nil {
			return nil, err
		}
		return slices.Concat(c.iv, c.Encrypt(plain)), nil
	})
}

func openPadded(c AES, encrypted []byte, in input) ([]byte, error) {
	if !in.accepts(c.head(encrypted)) {
		return nil, ErrStackMismatch
	}
	extra := len(encrypted) % aes.BlockSize
	plain, whole := c.Decrypt(encrypted[:len(encrypted)-extra])
	switch {
	case !whole:
		return plain, Damage(CutShort, len(in.data))
	case extra > 0:
		return plain, Damage(StrayBytes, len(in.data)-extra)
	}
	return plain, nil
}

func storesIV(spec Spec) bool { return spec.Mode != "ecb" && len(spec.IV) == 0 }

func writeAES(spec Spec) wrapper {
	if storesIV(spec) {
		return afterRandomIV(func(iv []byte) (AES, error) { return NewAES(spec.Key, iv) })
	}
	return whole(func(plain []byte) ([]byte, error) {
		c, err := NewAES(spec.Key, spec.IV)
		if err != nil {
			return nil, err
		}
		return c.Encrypt(plain), nil
	})
}

func writeES3(spec Spec) wrapper {
	return afterRandomIV(func(iv []byte) (AES, error) { return es3Cipher(spec.Password, iv) })
}

func openAES(_ context.Context, in input) (layer, []byte, error) {
	found := layer{spec: in.spec, label: "AES"}
	if storesIV(in.spec) {
		var plain []byte
		var err error
		found.wrap, plain, err = openAfterIV(in, func(iv []byte) (AES, error) { return NewAES(in.spec.Key, iv) })
		return found, plain, err
	}
	c, err := NewAES(in.spec.Key, in.spec.IV)
	if err != nil {
		return found, nil, err
	}
	found.wrap = writeAES(in.spec)
	plain, err := openPadded(c, in.data, in)
	return found, plain, err
}

func es3Cipher(password string, iv []byte) (AES, error) {
	key, err := pbkdf2.Key(sha1.New, password, iv, 100, 16)
	if err != nil {
		return AES{}, err
	}
	return NewAES(key, iv)
}

func openES3(_ context.Context, in input) (layer, []byte, error) {
	if head := blob.Head(in.data); !blob.IsNoise(head) && !blob.IsNoise(head[:blob.ZeroRun(head)]) {
		return layer{}, nil, ErrStackMismatch
	}
	found := layer{label: "AES"}
	var plain []byte
	err := TryPasswords("an encrypted save", in.spec.Password, in.password, func(password string) (err error) {
		found.password = password
		found.wrap, plain, err = openAfterIV(in, func(iv []byte) (AES, error) { return es3Cipher(password, iv) })
		return err
	})
	return found, plain, err
}

// TryPasswords calls open with the profile's fixed password and then the user's.
// open answers ErrStackMismatch to a wrong one.
func TryPasswords(format string, fixed, typed string, open func(password string) error) error {
	for _, password := range []string{fixed, typed} {
		if password == "" {
			continue
		}
		if err := open(password); err != ErrStackMismatch { //nolint:errorlint // the bare value is the signal
			return err
		}
	}
	if fixed != "" {
		return ErrStackMismatch
	}
	return passwordError(format, typed)
}
