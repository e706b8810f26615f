//go:build !linux

package picker

func flush() {}
