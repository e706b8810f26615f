package wrap

import (
	"crypto/aes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

const beastyEncrypted = "an encrypted Beasty save"

// beastyCipher encrypts a payload as Base64 of an IV and AES-256-CBC.
type beastyCipher struct {
	key [sha256.Size]byte
	// The payload as it was opened and as it was stored, so that it keeps its bytes while unedited.
	opened doc.Value
	stored string
}

func newBeastyCipher(password string) *beastyCipher {
	return &beastyCipher{key: sha256.Sum256([]byte(password))}
}

func (c *beastyCipher) with(iv []byte) aesCipher {
	block, _ := newAES(c.key[:], iv) // the key's size is right
	return block
}

// encrypt derives the IV from the payload. The checksum covers the cipher text,
// so a random IV would make the written checksum differ from the previewed one.
func (c *beastyCipher) encrypt(payload doc.Value) string {
	if c.opened.Exists() && doc.Identical(payload, c.opened) {
		return c.stored
	}
	plain := asBytes(payload.Raw())
	mac := hmac.New(sha256.New, c.key[:])
	mac.Write(plain)
	iv := mac.Sum(nil)[:aes.BlockSize]
	return base64.StdEncoding.EncodeToString(slices.Concat(iv, c.with(iv).seal(plain)))
}

// beastySealed returns the bytes of a payload that has the form of an encrypted one.
func beastySealed(data doc.Value) ([]byte, bool) {
	if data.Kind() != doc.String {
		return nil, false
	}
	sealed, err := base64.StdEncoding.DecodeString(data.Text())
	return sealed, err == nil && len(sealed) >= 2*aes.BlockSize
}

// unlockBeasty returns as much of the payload as sealed holds, and the password that fitted.
func (u *Unwrapped) unlockBeasty(sealed []byte) (plain, password string, err error) {
	err = tryPasswords(beastyEncrypted, u.inner, u.password, func(try string) error {
		text, whole := newBeastyCipher(try).with(sealed[:aes.BlockSize]).open(sealed[aes.BlockSize:])
		if _, err := doc.ParseJSON(asString(text)); (!whole || err != nil) && !startsAsText(text) {
			return ErrStackMismatch
		}
		plain = asString(text)
		password = try
		return nil
	})
	return plain, password, err
}

func (f *File) decryptBeasty(b *beastyBody, sealed []byte, u *Unwrapped) error {
	b.cipher = &beastyCipher{}
	plain, password, err := u.unlockBeasty(sealed)
	if err != nil {
		b.refusal = err
		return err
	}
	d, err := withData(f.Doc, plain)
	if err != nil {
		b.refusal = &DamagedError{
			Layer:  beastyLabel,
			Cause:  Corrupt,
			Offset: -1,
			Err:    errors.New("its payload does not decrypt to whole JSON"),
		}
		return b.refusal
	}
	b.cipher = newBeastyCipher(password)
	b.cipher.opened = d.Root.Member("data")
	b.cipher.stored = f.Doc.Root.Member("data").Text()
	f.Doc = d
	f.password = password
	return nil
}

var beastyPayload = lazy.Regexp(`(?s)^.{0,8}?\{\s*"beasty"\s*:\s*2\s*,.*"data"\s*:\s*"[A-Za-z0-9+/]{43}`)

// Reveal decrypts in place what is left of an encrypted Beasty payload, so that
// repair can salvage it. Any other text comes back as it is.
func (u *Unwrapped) Reveal() (*Unwrapped, error) {
	head := beastyPayload().FindString(u.Text[:min(len(u.Text), 16*headSize)])
	if head == "" {
		return u, nil
	}
	start := strings.LastIndexByte(head, '"')
	stored, rest, closed := strings.Cut(u.Text[start+1:], `"`)
	plain, password, err := u.unlockBeasty(readBase64(asBytes(stored), Spec{}).content)
	if err != nil {
		return nil, err
	}
	if _, err := doc.ParseJSON(plain); err != nil || !closed {
		rest = ""
	}
	revealed := *u
	revealed.Text = u.Text[:start] + plain + rest
	revealed.password = password
	revealed.revealed = true
	return &revealed, nil
}
