package wrap

import "encoding/binary"

// isRegion looks for the table that starts a Minecraft region: 1,024 places, each empty or within the file's sectors.
func isRegion(data []byte) bool {
	const sectorSize, headerSectors = 4096, 2
	if len(data) <= headerSectors*sectorSize {
		return false
	}
	chunks := 0
	for at := 0; at < sectorSize; at += 4 {
		place := binary.BigEndian.Uint32(data[at:])
		if place == 0 {
			continue
		}
		sector := int(place >> 8)
		if sector < headerSectors || sector >= (len(data)+sectorSize-1)/sectorSize || byte(place) == 0 {
			return false
		}
		chunks++
	}
	return chunks > 0
}
