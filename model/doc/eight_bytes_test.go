package doc

import "testing"

// plainNumberEnd reads only inside a container, so a token alone takes the scanner's general path.
func TestPlainNumbersAreThoseThatTheScannerAccepts(t *testing.T) {
	parts := []string{"", "-", "0", "7", "12345678", ".", "e", "+", " "}
	for _, a := range parts {
		for _, b := range parts {
			for _, c := range parts {
				for _, d := range parts {
					token := a + b + c + d
					_, alone := Parse(token)
					_, inList := Parse("[" + token + `,"and some more text"]`)
					if (alone == nil) != (inList == nil) {
						t.Errorf("%q alone: %v; in a list: %v", token, alone, inList)
					}
				}
			}
		}
	}
}
