package author

import "testing"

func TestANewProfileClaimsOnlyOnRealEvidence(t *testing.T) {
	const keeper = `{"version":1,"name":"A","level":1,"gold":2,"hp":3,"score":4,"lampOil":5}`
	for _, c := range []struct {
		from, save            string
		recognises, resembles bool
	}{
		{from: `{"version":1,"coins":5}`, save: `{"version":1,"coins":250}`, resembles: true},
		{
			from:      `{"version":1,"playerName":"A","highScore":5}`,
			save:      `{"version":1,"playerName":"B","highScore":1}`,
			resembles: true,
		},
		{from: keeper, save: keeper, recognises: true},
		{from: keeper, save: `{"version":1,"name":"A","level":1,"gold":2,"hp":3,"score":4}`, resembles: true},
		{from: `{"version":1,"game":"Oak","coins":5}`, save: `{"version":1,"game":"Oak","coins":1}`, recognises: true},
	} {
		p := load(t, must(NewProfile(Game{}, parse(c.from))))
		recognises := p.Recognises(t.Context(), "", parse(c.save))
		resembles := !recognises && p.Resembles(t.Context(), "", parse(c.save))
		if recognises != c.recognises || resembles != c.resembles {
			t.Errorf("made from %s, on %s: recognises %v, resembles %v", c.from, c.save, recognises, resembles)
		}
	}
}
