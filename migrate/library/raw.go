package library

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"encoding/hex"
	"fmt"
	"hash"
	"math/big"
	"slices"
	"unicode/utf16"

	"go.starlark.net/starlark"
)

// rawFunctions are for a profile's own layers. They take strings or bytes, and give strings, which may hold any bytes
// and have far more methods.
var rawFunctions = map[string]Function{
	"of":  ofData(func(d data) (string, error) { return string(d), nil }),
	"hex": ofData(func(d data) (string, error) { return hex.EncodeToString([]byte(d)), nil }),
	"unhex": ofData(func(d data) (string, error) {
		decoded, err := hex.DecodeString(string(d))
		return string(decoded), err
	}),
	"pack":       pack,
	"unpack":     unpack,
	"units":      units,
	"from_units": fromUnits,
	"hmac":       keyedHash,
	"pbkdf2":     deriveKey,
	"encrypt":    func(c Call) (starlark.Value, error) { return crypt(c, true) },
	"decrypt":    func(c Call) (starlark.Value, error) { return crypt(c, false) },
}

// data is an argument that may be a string or bytes.
type data string

func (d *data) Unpack(v starlark.Value) error {
	switch v := v.(type) {
	case starlark.String:
		*d = data(v)
	case starlark.Bytes:
		*d = data(v)
	default:
		return fmt.Errorf("got %s, want a string or bytes", v.Type())
	}
	return nil
}

func ofData(fn func(data) (string, error)) Function {
	return func(c Call) (starlark.Value, error) {
		var d data
		if err := c.Unpack("data", &d); err != nil {
			return nil, err
		}
		if err := c.allow(float64(len(d)) / 8); err != nil {
			return nil, err
		}
		result, err := fn(d)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		return starlark.String(result), nil
	}
}

const maxPackedSize = 64

// pack spells an integer in bytes, a negative one as its two's complement.
func pack(c Call) (starlark.Value, error) {
	var n starlark.Int
	var size int
	var bigEndian bool
	if err := c.Unpack("n", &n, "size", &size, "big_endian?", &bigEndian); err != nil {
		return nil, err
	}
	if size < 1 || size > maxPackedSize {
		return nil, fmt.Errorf("%s: the size must be from 1 to %d", c.Name, maxPackedSize)
	}
	value := n.BigInt()
	if n.Sign() < 0 {
		value.Add(value, new(big.Int).Lsh(big.NewInt(1), uint(8*size)))
	}
	if value.Sign() < 0 || value.BitLen() > 8*size || n.Sign() < 0 && value.BitLen() < 8*size {
		return nil, fmt.Errorf("%s: %s does not fit in %d bytes", c.Name, n, size)
	}
	packed := value.FillBytes(make([]byte, size))
	if !bigEndian {
		slices.Reverse(packed)
	}
	return starlark.String(packed), nil
}

func unpack(c Call) (starlark.Value, error) {
	var d data
	var bigEndian, signed bool
	if err := c.Unpack("data", &d, "big_endian?", &bigEndian, "signed?", &signed); err != nil {
		return nil, err
	}
	if len(d) < 1 || len(d) > maxPackedSize {
		return nil, fmt.Errorf("%s: got %d bytes, want 1 to %d", c.Name, len(d), maxPackedSize)
	}
	digits := []byte(d)
	if !bigEndian {
		slices.Reverse(digits)
	}
	value := new(big.Int).SetBytes(digits)
	if signed && digits[0] >= 0x80 {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
	}
	return starlark.MakeBigInt(value), nil
}

// units gives the UTF-16 units of a text, which are the characters of C#, Java and JavaScript.
func units(c Call) (starlark.Value, error) {
	var text data
	if err := c.Unpack("text", &text); err != nil {
		return nil, err
	}
	if err := c.allow(float64(len(text))); err != nil {
		return nil, err
	}
	var list []starlark.Value
	for _, unit := range utf16.Encode([]rune(text)) {
		list = append(list, starlark.MakeInt(int(unit)))
	}
	return starlark.NewList(list), nil
}

func fromUnits(c Call) (starlark.Value, error) {
	var items starlark.Iterable
	if err := c.Unpack("units", &items); err != nil {
		return nil, err
	}
	var all []uint16
	for item := range starlark.Elements(items) {
		var unit uint16
		if err := starlark.AsInt(item, &unit); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		all = append(all, unit)
	}
	return starlark.String(string(utf16.Decode(all))), nil
}

// hashName is an argument that names one of hashKinds.
type hashName struct{ new func() hash.Hash }

func (h *hashName) Unpack(v starlark.Value) error {
	name, _ := starlark.AsString(v)
	h.new = hashKinds[name]
	if h.new == nil || name == "crc32" {
		return fmt.Errorf("got %s, want md5, sha1, sha256 or sha512", v)
	}
	return nil
}

func keyedHash(c Call) (starlark.Value, error) {
	var h hashName
	var key, d data
	if err := c.Unpack("hash", &h, "key", &key, "data", &d); err != nil {
		return nil, err
	}
	mac := hmac.New(h.new, []byte(key))
	mac.Write([]byte(d))
	return starlark.String(mac.Sum(nil)), nil
}

func deriveKey(c Call) (starlark.Value, error) {
	const maxRounds, maxSize = 1_000_000, 128 // nothing can stop it once it runs
	var h hashName
	var password, salt data
	var rounds, size int
	if err := c.Unpack("hash", &h, "password", &password, "salt", &salt, "rounds", &rounds, "size", &size); err != nil {
		return nil, err
	}
	if rounds < 1 || rounds > maxRounds || size > maxSize {
		return nil, fmt.Errorf("%s: it takes 1 to %d rounds, and gives at most %d bytes", c.Name, maxRounds, maxSize)
	}
	key, err := pbkdf2.Key(h.new, string(password), []byte(salt), rounds, size)
	return starlark.String(key), err
}
