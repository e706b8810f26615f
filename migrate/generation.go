package migrate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// unknownVersion is a version string that the profile does not list, and that is below its newest.
const unknownVersion = 0

// generationInfo is what an envelope says of its generation.
type generationInfo struct {
	generation int
	label      string // as the file spells it
	invalid    string // why it is unusable
	unordered  bool   // it may be above the newest, for all that the profile can tell
	absent     bool
	duplicated bool
	late       bool // it comes after the payload
}

func (d *Domain) read(envelope doc.Value, lead string) generationInfo {
	if d.header != nil {
		if match := d.header.FindStringSubmatch(lead); match != nil {
			return d.parse(new(doc.Style).String(match[1]))
		}
		return generationInfo{absent: true, invalid: "no header line matches " + d.header.String()}
	}
	v := envelope
	duplicated := false
	position := 0
	for i, segment := range d.generation {
		e, matches := v.Opened().Find(segment)
		v = e.Value
		duplicated = duplicated || matches > 1
		if i == 0 {
			position = e.Position
		}
	}
	if !v.Exists() {
		return generationInfo{absent: true, invalid: fmt.Sprintf("%s is missing", d.generation)}
	}
	r := d.parse(v)
	r.duplicated = duplicated
	if d.lenient && position > 0 && len(d.payload) > 0 {
		payload, matches := envelope.Opened().Find(d.payload[0])
		r.late = matches > 0 && payload.Position < position
	}
	return r
}

func (d *Domain) parse(v doc.Value) generationInfo {
	if v.Kind() != doc.Number && v.Kind() != doc.String {
		r := generationInfo{invalid: fmt.Sprintf("%s is %s, not a generation", d.generation, v.Kind())}
		if v.IsContainer() && !d.lenient {
			r.label = v.Kind().String()
			r.unordered = true
		}
		return r
	}
	r := generationInfo{label: v.Text()}
	if len(r.label) > maxLabel {
		r.label = strings.ToValidUTF8(r.label[:maxLabel], "") + "…"
	}
	if d.versions != nil {
		d.parseVersion(&r)
	} else {
		d.parseNumber(&r, v)
	}
	return r
}

const maxLabel = 64

func (d *Domain) parseVersion(r *generationInfo) {
	r.generation = slices.Index(d.versions, r.label) + 1
	if r.generation != unknownVersion {
		return
	}
	order := orderUnlisted(r.label, d.Label(d.Current), d.versions)
	switch {
	case order > 0:
		r.generation = math.MaxInt
	case order == 0:
		r.unordered = true
	}
}

func (d *Domain) parseNumber(r *generationInfo, v doc.Value) {
	f, err := strconv.ParseFloat(strings.TrimSpace(v.Text()), 64)
	switch {
	case err != nil && !math.IsInf(f, 0) || math.IsNaN(f):
		r.unordered = !d.lenient
	case d.lenient && (v.Kind() == doc.String || f != math.Trunc(f)):
	case f > float64(d.Current):
		r.generation = int(min(math.Ceil(f), math.MaxInt32))
		return
	case f == math.Trunc(f) && (v.IsInteger() || !d.lenient):
		r.generation = int(max(f, math.MinInt32))
		return
	}
	r.invalid = fmt.Sprintf("%q is not a whole number", r.label)
}

// generationUpdate is the update that writes a generation in the form that the envelope has.
func (d *Domain) generationUpdate(generation int) doc.Update {
	label := d.Label(generation)
	return doc.Update{Path: d.generation, Visit: func(m *doc.Match) (doc.Action, error) {
		old := m.Value
		v, err := doc.ParseJSON(label)
		switch {
		case old.Kind() == doc.String || err != nil || v.Kind() != doc.Number || d.versions != nil && !old.Exists():
			v = m.Style.String(d.padded(label, old.Text()))
		case d.versions == nil:
			v, err = m.Style.Fit(old, v, doc.KeepKinds)
			return doc.Verbatim(v), err
		}
		return doc.Verbatim(v), nil
	}}
}

// padded keeps the width of a number written like "007".
func (d *Domain) padded(label, old string) string {
	if d.versions != nil || len(old) < 2 || old[0] != '0' || old[1] == '.' {
		return label
	}
	return strings.Repeat("0", max(0, len(old)-len(label))) + label
}

func (d *Domain) writeHeaderGeneration(lead string, generation int) (string, error) {
	span := d.header.FindStringSubmatchIndex(lead)
	if span == nil || span[2] < 0 {
		return "", fmt.Errorf("there is no header line matching %s to hold the generation", d.header)
	}
	return lead[:span[2]] + d.padded(d.Label(generation), lead[span[2]:span[3]]) + lead[span[3]:], nil
}
