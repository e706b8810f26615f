package assets_test

import (
	"slices"
	"testing"

	"github.com/savewright/savewright/migrate"
)

func TestCoinQuestSamples(t *testing.T) {
	p := builtIn(t, "coin-quest")
	lossy := []string{"reconstructed gear.#.bought_day", "lost gear.#.skin", "replaced pack.slots.#.item"}
	for name, want := range map[string]struct {
		steps int
		notes []string
		gold  string
	}{"oldest": {5, lossy, "125"}, "mixed": {3, lossy, "2310"}, "current": {0, nil, "480"}} {
		m := run(t, p, "", read(t, "samples/coin-quest-"+name+".save"), "")
		if m.Err != nil || len(m.Steps) != want.steps || !slices.Equal(m.notes, want.notes) ||
			m.get("wallet.gold") != want.gold {
			t.Errorf(
				"%s: %d steps, notes %v, gold %s, error %v", name, len(m.Steps), m.notes, m.get("wallet.gold"), m.Err,
			)
		}
		m.mustFind(t)
	}
	mustBeTooNew(t, run(t, p, "", read(t, "samples/coin-quest-too-new.save"), "").Err, "Save", "", "5", "3")
}

func TestCoinQuestMinimalSave(t *testing.T) {
	m := run(t, builtIn(t, "coin-quest"), "", parse(`{"version":1,"coins":125}`), "")
	if got := m.Document.Text(); got != `{"version":3,"wallet":{"gold":125},"difficulty":"normal"}` || m.notes != nil {
		t.Errorf("got %s with notes %v", got, m.notes)
	}
}

func TestCoinQuestChecks(t *testing.T) {
	p := builtIn(t, "coin-quest")
	run(t, p, "", parse(`{"version":3,"coins":5}`), "").
		mustFind(t, "error : Save says generation 3, but its content has the shape of generation 1")

	m := run(t, p, "", parse(`{"version":2,"wallet":{"gold":-1},"hero":{"health":9,"max_health":8,"holding":3},
		"gear":[{"version":1,"id":1},{"version":1,"id":1}]}`), "")
	m.mustFind(t, "error wallet.gold", "warning hero.health", "error gear.1.id", "error hero.holding")
	var err error
	m.Document, _, err = m.game.Apply(t.Context(), m.findings[1].Fix, m.Document, migrate.Target{})
	if err != nil || m.get("hero.health") != "8" {
		t.Errorf("the fix left health at %s: %v", m.get("hero.health"), err)
	}
}
