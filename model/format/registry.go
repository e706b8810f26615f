package format

import (
	"github.com/savewright/savewright/model/format/beasty"
	"github.com/savewright/savewright/model/format/bullethero"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/confignode"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/godot"
	"github.com/savewright/savewright/model/format/godottext"
	"github.com/savewright/savewright/model/format/gvas"
	"github.com/savewright/savewright/model/format/ini"
	"github.com/savewright/savewright/model/format/jsonlines"
	"github.com/savewright/savewright/model/format/jsontext"
	"github.com/savewright/savewright/model/format/lua"
	"github.com/savewright/savewright/model/format/nbt"
	"github.com/savewright/savewright/model/format/nrbf"
	"github.com/savewright/savewright/model/format/paradox"
	"github.com/savewright/savewright/model/format/playerprefs"
	"github.com/savewright/savewright/model/format/starbound"
	"github.com/savewright/savewright/model/format/xml"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// registry holds every document format. Of those that sniff a text, the first that reads it wins.
var registry = []codec.Format{
	engine.Format(gvas.Codec{}),
	engine.Format(nbt.Codec{}),
	playerprefs.XML,
	playerprefs.Reg,
	engine.Format(xml.PropertyList{}),
	engine.Format(xml.Codec{}),
	engine.Format(lua.Codec),
	engine.Format(godottext.Resource),
	engine.Format(godottext.Config),
	engine.Format(godottext.Variant),
	engine.Format(ini.Codec),
	engine.Format(confignode.Codec),
	engine.Format(paradox.Codec),
	engine.Format(starbound.Codec{}),
	engine.Format(godot.Codec{}),
	engine.Format(nrbf.Codec{}),
	engine.Format(bullethero.Codec{}),
	beasty.Format,
	jsontext.Odin,
	jsontext.Format,
	jsonlines.Format,
	jsontext.LibGDX,
	jsontext.BareValue,
}

// sniff is the highest confidence of any format.
func sniff(data []byte) wrap.Confidence {
	best := wrap.No
	for _, f := range registry {
		best = max(best, f.Sniff(data))
		if best == wrap.Certain {
			break
		}
	}
	return best
}

// candidates returns the formats that a text may be of. What none claims can only be damaged JSON.
func candidates(text string) []codec.Format {
	var found []codec.Format
	for _, f := range registry {
		if f.Sniff(blob.Bytes(text)) > wrap.No {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return []codec.Format{jsontext.Format}
	}
	return found
}

func formatNamed(name string) (codec.Format, bool) {
	for _, f := range registry {
		if f.Name == name {
			return f, true
		}
	}
	return codec.Format{}, false
}

// Kinds lists every valid wrap.Spec.Kind: the layers, and then the formats, which can only end a stack.
func Kinds() []string {
	kinds := wrap.Kinds()
	for _, f := range registry {
		kinds = append(kinds, f.Name)
	}
	return kinds
}
