package library

import (
	"testing"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/sandbox"
)

// The hashes and ciphers are given their standard test vectors.
func TestRawFunctions(t *testing.T) {
	const aes = `raw.unhex("6bc1bee22e409f96e93d7e117393172a"), raw.unhex("2b7e151628aed2a6abf7158809cf4f3c"), ` +
		`raw.unhex("000102030405060708090a0b0c0d0e0f"), "none"`
	for expression, want := range map[string]string{
		`raw.hmac("md5", "Jefe", "what do ya want for nothing?")`: "750c783e6ab0b503eaa86e310a5db738",
		`raw.pbkdf2("sha1", "password", "salt", 2, 20)`:           "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957",
		`raw.encrypt("aes-ecb", ` + aes +
			`)`: "3ad77bb40d7a3660a89ecaf32466ef97",
		`raw.encrypt("aes-cbc", ` + aes +
			`)`: "7649abac8119b246cee98e9b12e9197d",
		`raw.encrypt("aes-cfb", ` + aes +
			`)`: "3b3fd92eb72dad20333449f8e83cfb4a",
		`raw.encrypt("rc4", "Plaintext", "Key")`: "bbf316e8d940af0ad3",
		`raw.decrypt("des-cbc", raw.encrypt("des-cbc", "ab", "8 bytes!", "an iv..."), "8 bytes!", "an iv...")`: "6162",
		`raw.pack(258, 4)`:                                        "02010000",
		`raw.pack(-2, 2, big_endian = True)`:                      "fffe",
		`raw.pack(raw.unpack(b"\xfe\xff", signed = True) + 5, 1)`: "03",
		`raw.from_units(raw.units("é😀")[1:])`:                     "f09f9880",
	} {
		got, err := sandbox.Run(t.Context(), 0, func(box *sandbox.Sandbox) (starlark.Value, error) {
			return starlark.EvalOptions(sandbox.Dialect, box.Main(), "", "raw.hex("+expression+")", Names)
		})
		if err != nil || got != starlark.String(want) {
			t.Errorf("%s: got %v, %v", expression, got, err)
		}
	}
}
