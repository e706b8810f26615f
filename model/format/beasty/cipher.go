package beasty

import (
	"crypto/aes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

const encryptedName = "an encrypted Beasty save"

// payloadCipher encrypts a payload as Base64 of an IV and AES-256-CBC.
type payloadCipher struct {
	key [sha256.Size]byte
	// The payload as it was opened and as it was stored, so that it keeps its bytes while unedited.
	opened doc.Value
	stored string
}

func newCipher(password string) *payloadCipher {
	return &payloadCipher{key: sha256.Sum256([]byte(password))}
}

func (c *payloadCipher) with(iv []byte) wrap.AES {
	block, _ := wrap.NewAES(c.key[:], iv) // the key's size is right
	return block
}

// encrypt derives the IV from the payload. The checksum covers the cipher text,
// so a random IV would make the written checksum differ from the previewed one.
func (c *payloadCipher) encrypt(payload doc.Value) string {
	if c.opened.Exists() && doc.SameBytes(payload, c.opened) {
		return c.stored
	}
	plain := blob.Bytes(payload.Raw())
	mac := hmac.New(sha256.New, c.key[:])
	mac.Write(plain)
	iv := mac.Sum(nil)[:aes.BlockSize]
	return base64.StdEncoding.EncodeToString(slices.Concat(iv, c.with(iv).Encrypt(plain)))
}

// cipherText returns the bytes of a payload that has the form of an encrypted one.
func cipherText(data doc.Value) ([]byte, bool) {
	if data.Kind() != doc.String {
		return nil, false
	}
	encrypted, err := base64.StdEncoding.DecodeString(data.Text())
	return encrypted, err == nil && len(encrypted) >= 2*aes.BlockSize
}

// unlock returns as much of the payload as encrypted holds, and the password that fitted.
func unlock(encrypted []byte, source codec.Source) (plain, password string, err error) {
	err = wrap.TryPasswords(encryptedName, source.FixedPassword, source.Password, func(try string) error {
		text, whole := newCipher(try).with(encrypted[:aes.BlockSize]).Decrypt(encrypted[aes.BlockSize:])
		if _, err := doc.ParseJSON(blob.String(text)); (!whole || err != nil) && jsontext.Sniff(text) == wrap.No {
			return wrap.ErrStackMismatch
		}
		plain = blob.String(text)
		password = try
		return nil
	})
	return plain, password, err
}

func (b *envelope) decrypt(d *doc.Document, encrypted []byte, source codec.Source) error {
	b.cipher = &payloadCipher{}
	plain, password, err := unlock(encrypted, source)
	if err != nil {
		b.refusal = err
		return err
	}
	opened, err := withData(*d, plain)
	if err != nil {
		b.refusal = &wrap.DamagedError{
			Layer:  formatLabel,
			Cause:  wrap.Corrupt,
			Offset: -1,
			Err:    errors.New("its payload does not decrypt to whole JSON"),
		}
		return b.refusal
	}
	b.cipher = newCipher(password)
	b.cipher.opened = opened.Root.Member("data")
	b.cipher.stored = d.Root.Member("data").Text()
	*d = opened
	return nil
}

var payloadStart = lazy.Regexp(`(?s)^.{0,8}?\{\s*"beasty"\s*:\s*2\s*,.*"data"\s*:\s*"[A-Za-z0-9+/]{43}`)

// reveal decrypts in place what is left of an encrypted Beasty payload, so that
// repair can salvage it. Any other text comes back as it is.
func reveal(source codec.Source) (codec.Source, error) {
	head := payloadStart().FindString(source.Text[:min(len(source.Text), 16*blob.HeadSize)])
	if head == "" {
		return source, nil
	}
	start := strings.LastIndexByte(head, '"')
	stored, rest, closed := strings.Cut(source.Text[start+1:], `"`)
	plain, password, err := unlock(wrap.DecodeBase64(blob.Bytes(stored)), source)
	if err != nil {
		return source, err
	}
	if _, err := doc.ParseJSON(plain); err != nil || !closed {
		rest = ""
	}
	source.Text = source.Text[:start] + plain + rest
	source.Password = password
	source.Revealed = true
	return source, nil
}
