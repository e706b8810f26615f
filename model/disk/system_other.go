//go:build !linux

package disk

import "os"

func adviseHugePages([]byte) {}

func startWriteback(*os.File, int64, int64) {}
