package library

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/crc32"

	"go.starlark.net/starlark"
)

// hashKinds are those that games put into their saves.
var hashKinds = map[string]func() hash.Hash{
	"crc32":  func() hash.Hash { return crc32.NewIEEE() },
	"md5":    md5.New,
	"sha1":   sha1.New,
	"sha256": sha256.New,
	"sha512": sha512.New,
}

// hashFunctions each give the hash of a string or of bytes, in lower-case hexadecimal.
func hashFunctions() map[string]Function {
	functions := map[string]Function{}
	for name, newHash := range hashKinds {
		functions[name] = func(c Call) (starlark.Value, error) {
			var data starlark.Value
			if err := c.Unpack("data", &data); err != nil {
				return nil, err
			}
			h := newHash()
			switch data := data.(type) {
			case starlark.String:
				h.Write([]byte(data))
			case starlark.Bytes:
				h.Write([]byte(data))
			default:
				return nil, fmt.Errorf("%s: got %s, want a string or bytes", c.Name, data.Type())
			}
			return starlark.String(hex.EncodeToString(h.Sum(nil))), nil
		}
	}
	return functions
}
