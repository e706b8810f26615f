package wrap

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/wrap/blob"
)

const gdecMagic = "GDEC"

// gdecLayout is Godot 3's or Godot 4's arrangement of an encrypted file.
type gdecLayout struct {
	version        int
	sumAt, startAt int
}

var (
	gdec3 = gdecLayout{version: 3, sumAt: 8, startAt: 32}
	gdec4 = gdecLayout{version: 4, sumAt: 4, startAt: 44}
)

func openGDEC(_ context.Context, in input) (layer, []byte, error) {
	// The size also tells the two apart, but not once a file is cut.
	layout := gdec4
	if startsWith(in.data, gdecMagic+"\x01\x00\x00\x00") {
		layout = gdec3
	}
	found := layer{spec: Spec{Key: in.spec.Key}, label: fmt.Sprintf("Godot %d encrypted", layout.version)}
	if len(in.data) < layout.startAt {
		return found, nil, Damage(CutShort, len(in.data))
	}
	size := binary.LittleEndian.Uint64(in.data[layout.sumAt+md5.Size:])
	if size > MaxSize {
		return found, nil, errTooLarge
	}
	var plain []byte
	withKey := func(key []byte) error {
		c, err := NewAES(key, nil)
		if err != nil {
			return err
		}
		found.wrap = whole(func(plain []byte) ([]byte, error) { return layout.encrypt(c, plain), nil })
		plain, err = layout.decrypt(c, in, int(size))
		return err
	}
	if len(in.spec.Key) > 0 {
		err := withKey(in.spec.Key)
		return found, plain, err
	}
	err := TryPasswords("an encrypted Godot save", in.spec.Password, in.password, func(password string) error {
		found.password = password
		sum := md5.Sum([]byte(password))
		return withKey(hex.AppendEncode(nil, sum[:]))
	})
	return found, plain, err
}

func paddedSize(size int) int { return (size + aes.BlockSize - 1) / aes.BlockSize * aes.BlockSize }

func (l gdecLayout) decrypt(c AES, in input, size int) ([]byte, error) {
	end := l.startAt + paddedSize(size)
	encrypted := in.data[l.startAt:min(end, len(in.data))]
	var plain []byte
	if l == gdec3 {
		plain = c.decryptBlocks(encrypted)
	} else {
		plain = make([]byte, len(encrypted))
		iv := in.data[l.startAt-aes.BlockSize : l.startAt]
		cipher.NewCFBDecrypter(c.block, iv).XORKeyStream(plain, encrypted) //nolint:staticcheck // Godot's choice
	}
	plain = plain[:min(size, len(plain))]
	sum := md5.Sum(plain)
	matches := bytes.HasPrefix(in.data[l.sumAt:], sum[:])
	intact := plain[:min(len(plain), blob.ZeroRun(blob.Head(encrypted))/aes.BlockSize*aes.BlockSize)]
	switch {
	case !matches && len(intact) >= min(size, aes.BlockSize) && !in.accepts(intact):
		// The MD5 fails for a wrong password and for damage alike; only a right one gives a readable start.
		return nil, ErrStackMismatch
	case end > len(in.data):
		return plain, Damage(CutShort, len(in.data))
	case !matches:
		return plain, Damage(BadChecksum, -1)
	}
	return plain, trailing(in.data, end)
}

func (l gdecLayout) encrypt(c AES, plain []byte) []byte {
	sum := md5.Sum(plain)
	sumAndSize := binary.LittleEndian.AppendUint64(sum[:], uint64(len(plain)))
	padded := make([]byte, paddedSize(len(plain)))
	copy(padded, plain)
	if l == gdec3 {
		return slices.Concat([]byte(gdecMagic+"\x01\x00\x00\x00"), sumAndSize, c.encryptBlocks(padded))
	}
	iv := randomIV()
	cipher.NewCFBEncrypter(c.block, iv).XORKeyStream(padded, padded) //nolint:staticcheck // Godot's choice
	return slices.Concat([]byte(gdecMagic), sumAndSize, iv, padded)
}
