package library

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"crypto/rc4"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

var blockCiphers = map[string]func(key []byte) (cipher.Block, error){
	"aes":  aes.NewCipher,
	"des":  des.NewCipher,
	"3des": des.NewTripleDESCipher,
}

// crypt encrypts or decrypts under a cipher named as "aes-cbc" is, or under "rc4".
func crypt(c Call, encrypting bool) (starlark.Value, error) {
	var name string
	var d, key, iv data
	padding := "pkcs7"
	if err := c.Unpack("cipher", &name, "data", &d, "key", &key, "iv?", &iv, "padding?", &padding); err != nil {
		return nil, err
	}
	job := cipherJob{encrypting: encrypting, key: []byte(key), iv: []byte(iv), padding: padding}
	result, err := job.run(name, []byte(d))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	return starlark.String(result), nil
}

type cipherJob struct {
	encrypting bool
	key, iv    []byte
	padding    string
}

// run works in place.
func (j cipherJob) run(name string, text []byte) ([]byte, error) {
	if name == "rc4" {
		stream, err := rc4.NewCipher(j.key) //nolint:staticcheck // the game's choice
		if err == nil {
			stream.XORKeyStream(text, text)
		}
		return text, err
	}
	algorithm, mode, _ := strings.Cut(name, "-")
	newBlock := blockCiphers[algorithm]
	if newBlock == nil || !slices.Contains([]string{"ecb", "cbc", "cfb", "ofb", "ctr"}, mode) {
		return nil, fmt.Errorf(
			"unknown cipher %q; use rc4, or aes, des or 3des with -ecb, -cbc, -cfb, -ofb or -ctr", name,
		)
	}
	block, err := newBlock(j.key)
	switch {
	case err != nil:
		return nil, err
	case mode != "ecb" && len(j.iv) != block.BlockSize():
		return nil, fmt.Errorf("%s needs an iv of %d bytes", name, block.BlockSize())
	case mode == "ecb" || mode == "cbc":
		return j.runBlocks(block, mode, text)
	}
	j.stream(block, mode).XORKeyStream(text, text)
	return text, nil
}

//nolint:staticcheck // these modes are the game's choice
func (j cipherJob) stream(block cipher.Block, mode string) cipher.Stream {
	switch {
	case mode == "ctr":
		return cipher.NewCTR(block, j.iv)
	case mode == "ofb":
		return cipher.NewOFB(block, j.iv)
	case j.encrypting:
		return cipher.NewCFBEncrypter(block, j.iv)
	}
	return cipher.NewCFBDecrypter(block, j.iv)
}

func (j cipherJob) runBlocks(block cipher.Block, mode string, text []byte) ([]byte, error) {
	size := block.BlockSize()
	if j.padding != "pkcs7" && j.padding != "none" {
		return nil, fmt.Errorf("unknown padding %q; use pkcs7 or none", j.padding)
	}
	if j.encrypting && j.padding == "pkcs7" {
		count := size - len(text)%size
		text = append(text, bytes.Repeat([]byte{byte(count)}, count)...)
	}
	if len(text)%size != 0 {
		return nil, fmt.Errorf("the data has %d bytes, which is not whole blocks of %d", len(text), size)
	}
	switch {
	case mode == "cbc" && j.encrypting:
		cipher.NewCBCEncrypter(block, j.iv).CryptBlocks(text, text)
	case mode == "cbc":
		cipher.NewCBCDecrypter(block, j.iv).CryptBlocks(text, text)
	case j.encrypting:
		for chunk := range slices.Chunk(text, size) {
			block.Encrypt(chunk, chunk)
		}
	default:
		for chunk := range slices.Chunk(text, size) {
			block.Decrypt(chunk, chunk)
		}
	}
	if j.encrypting || j.padding == "none" {
		return text, nil
	}
	return unpad(text, size)
}

func unpad(text []byte, blockSize int) ([]byte, error) {
	if len(text) > 0 {
		count := int(text[len(text)-1])
		padding := bytes.Repeat([]byte{byte(count)}, count)
		if plain, ok := bytes.CutSuffix(text, padding); ok && count > 0 && count <= blockSize {
			return plain, nil
		}
	}
	return nil, errors.New("the padding is wrong, so the key is too, or the data is damaged")
}
