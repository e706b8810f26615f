package assets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

const bulletHero = "../testdata/bullet-hero/"

func TestBulletHeroSamplesMigrate(t *testing.T) {
	p := builtIn(t, "bullet-hero")
	for name, want := range map[string]struct {
		steps string
		kinds map[string]int
	}{
		"settings-g1/settings":      {"UserSettings", map[string]int{"lost": 9, "replaced": 1, "reconstructed": 6}},
		"metadata-g1/metadata":      {"LevelMeta LevelMeta", nil},
		"metadata-g2/metadata":      {"LevelMeta", nil},
		"stats-g1/stats/statistics": {"GameStatistics", nil},
		"profile-g2/profile":        {"ProfileManifest", nil},
		"level-g0-mixed/level": {
			"LevelSettings GameLevel LevelResources Level", map[string]int{"lost": 1, "reconstructed": 10},
		},

		"stats-g1/stats/6f1c2a90-4b7e-4d35-9a08-1c5e7d3b2f41": {"LevelStatistics", nil},
	} {
		for _, file := range []string{name + ".json", "renamed.json"} {
			m := run(t, p, file, read(t, bulletHero+name+".json"), "")
			m.mustEqual(t, read(t, bulletHero+name+".expected.json").Root)
			var steps []string
			for _, step := range m.Steps {
				steps = append(steps, step.Domain.Name)
			}
			kinds := map[string]int{}
			for _, note := range m.notes {
				kinds[strings.Fields(note)[0]]++
			}
			if strings.Join(steps, " ") != want.steps || fmt.Sprint(kinds) != fmt.Sprint(want.kinds) {
				t.Errorf("%s: steps %v, notes %v", name, steps, m.notes)
			}
			// The game migrates no nested envelope whose v comes first, and would be warned of here.
			run(t, p, file, m.Document, "").mustFind(t)
			if strings.Contains(m.Document.Root.Compact(), `},"g":`) {
				t.Errorf("%s: g follows v", name)
			}
		}
	}
	run(t, p, "metadata.json", read(t, bulletHero+"metadata-g1/metadata.json"), "1.1.0").
		mustEqual(t, read(t, bulletHero+"metadata-g1/metadata.expected-g2.json").Root)
}

func TestBulletHeroSamplesThatTakeNoStep(t *testing.T) {
	p := builtIn(t, "bullet-hero")
	open := func(file string) migration {
		m := run(t, p, file, read(t, bulletHero+file), "")
		if len(m.Steps) > 0 {
			t.Errorf("%s took %d steps", file, len(m.Steps))
		}
		return m
	}
	mustBeTooNew(t, open("level-needs-4/level.json").Err, "PlayerEvents", "v.game.v.player_events", "4", "1")
	mustBeTooNew(t, open("level-nested-too-new/level.json").Err, "Prefab", "v.resources.v.prefabs.1", "4", "1")
	mustBeTooNew(t, open("settings-too-new/settings.json").Err, "UserSettings", "", "3", "2")
	open("level-odd-envelopes/level.json").mustFind(t, "warning v.settings", "warning v.audio", "warning v.hints")

	current := open("level-current/level.json")
	envelopes := 0
	rows := current.game.Plan(t.Context(), current.Document, p.DefaultTarget()).Domains
	for _, row := range rows {
		envelopes += row.Count
	}
	current.mustFind(t)
	if envelopes != 15 || len(rows) != 14 {
		t.Errorf("%d envelopes of %d domains", envelopes, len(rows))
	}
}

func TestBulletHeroTellsEveryKindOfFile(t *testing.T) {
	p := builtIn(t, "bullet-hero")
	if len(p.Domains) != 28 {
		t.Errorf("%d domains", len(p.Domains))
	}
	for domain, want := range map[string]struct {
		file, keys string
		current    int
	}{
		"Level":               {"backups/id/backup_level_0930.json", "settings game resources", 1},
		"LevelMeta":           {"levels/a/Metadata.JSON", "level_id resources_meta", 3},
		"UserSettings":        {"settings.json", "general controls", 2},
		"GameStatistics":      {"stats/statistics.json", "totals streaks", 2},
		"LevelStatistics":     {"stats/id.json", "level_id records", 2},
		"AchievementsRecord":  {"stats/achievements.json", "unlocked", 2},
		"ResourceCollection":  {"resources/collections/id/collection.json", "collection_id", 2},
		"CloudManifest":       {"cloud.json", "levels", 2},
		"ProfileManifest":     {"profile.json", "model_generation categories levels", 3},
		"AvatarSkin":          {"skins/id.json", "mask cells", 3},
		"AvatarSkinSelection": {"skins/selection.json", "skin", 3},
		"AvatarSkinPack":      {"", "skins", 3},
		"DeviceProfile":       {"device_profile.json", "benchmark_version", 3},
		"ClipboardData":       {"", "content key_objs", 1},
		"PublishProfile":      {"", "profile_key", 1},
		"CompositeShape":      {"resources/shapes/id.json", "shid", 1},
		"ThemeData":           {"resources/collections/id/themes/id.json", "thid", 1},
		"EffectData":          {"resources/effects/id.json", "eid", 1},
		"Prefab":              {"resources/prefabs/id.json", "pfid", 1},
	} {
		bare := parse(fmt.Sprintf(`{"g":%d,"v":{}}`, want.current+1))
		if want.file != "" {
			mustBeTooNew(
				t, run(t, p, want.file, bare, "").Err, domain, "", fmt.Sprint(want.current+1), fmt.Sprint(want.current),
			)
		}
		for key := range strings.FieldsSeq(want.keys) {
			bare = must(bare.Set(doc.MustPath("v."+key), doc.NullValue))
		}
		mustBeTooNew(
			t,
			run(t, p, "renamed.json", bare, "").Err,
			domain,
			"",
			fmt.Sprint(want.current+1),
			fmt.Sprint(want.current),
		)
	}
	mustBeTooNew(
		t, run(t, p, "", parse(`{"g":3,"v":{"skins":[{"g":4}]}}`), "").Err, "AvatarSkin", "v.skins.0", "4", "3",
	)
	mustBeTooNew(
		t,
		run(t, p, "", parse(`{"g":1,"v":{"content":0,"key_objs":[],"camera_keys":{"g":2}}}`), "").Err,
		"CameraEvents",
		"v.camera_keys",
		"2",
		"1",
	)
}

func TestBulletHeroGyroSensitivity(t *testing.T) {
	p := builtIn(t, "bullet-hero")
	for angle, want := range map[string]string{
		"0":    "3.924241",
		"10":   "1.9696155",
		"20.0": "1.0",
		"40":   "0.5320889",
		"90":   "0.34202015",
	} {
		m := run(
			t, p, "settings.json", parse(`{"g":1,"v":{"controls":{"device_gyro":{"max_tilt_ang":`+angle+`}}}}`), "",
		)
		if got := m.get("v.controls.device_gyro.sens"); got != want {
			t.Errorf("%s degrees: got %s, want %s", angle, got, want)
		}
	}
}

func TestBulletHeroOddValues(t *testing.T) {
	p := builtIn(t, "bullet-hero")
	const strays = `{"g":1,"v":{"controls":{"common":{"cursor_return":true},"keyboard_mouse":{"cursor_return":false},` +
		`"touchscreen":{"cursor_return":false}}}}`
	for _, c := range []struct{ file, save, path, want, finding string }{
		{"settings.json", strays, "v.controls.keyboard_mouse.cursor_return", "true", ""},
		{"settings.json", strays, "v.controls.touchscreen.cursor_return", "true", ""},
		{
			"settings.json",
			`{"g":1,"v":{"controls":{"device_gyro":{"max_tilt_ang":null}}}}`,
			"v.controls.device_gyro.sens",
			"1.0",
			"",
		},
		{"level.json", `{"g":1,"v":{"settings":{"g":0,"v":{"test_fps":null}}}}`, "v.settings.v.fdur", "0", ""},
		{"level.json", `{"g":1,"v":{"settings":{"g":1.5,"v":{}}}}`, "v.settings.g", "1.5", "warning v.settings"},
		{"profile.json", `{"g":3,"v":{"model_generation":3}}`, "g", "3", ""},
		{"profile.json", `{"g":3,"v":{"model_generation":4}}`, "g", "3", "error v.model_generation"},
	} {
		m := run(t, p, c.file, parse(c.save), "")
		if m.Err != nil || m.get(c.path) != c.want || strings.Contains(fmt.Sprint(m.notes), "undeclared") {
			t.Errorf("%s: %s is %s, notes %v, error %v", c.save, c.path, m.get(c.path), m.notes, m.Err)
		}
		if c.finding == "" {
			m.mustFind(t)
		} else {
			m.mustFind(t, c.finding)
		}
	}
}
