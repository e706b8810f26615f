package playerprefs

import (
	"testing"

	"github.com/savewright/savewright/model/format/engine/enginetest"
)

func TestConformance(t *testing.T) {
	const xml = "<unity_prefs>\n\t<pref name=\"a\" type=\"float\">1</pref>\n\t<!-- b -->\n" +
		"\t<pref name=\"b\" type=\"int\">2</pref>\n\t<pref name=\"c\" type=\"string\">Qm8=</pref>\n</unity_prefs>\n"
	const reg = "Windows Registry Editor Version 5.00\r\n\r\n[HKEY_CURRENT_USER\\Software\\A]\r\n" +
		"\"a_h1\"=hex(4):00,00,00,00,00,00,f0,3f\r\n\"b_h2\"=dword:00000002\r\n\"c_h3\"=\"Bo\"\r\n\r\n"
	enginetest.Conform(t, prefs{prefsXML{}}, xml, enginetest.Options{})
	enginetest.Conform(t, prefs{prefsReg{}}, reg, enginetest.Options{OpenEnded: true})
}
