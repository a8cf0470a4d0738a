package plugin_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"assay/plugin"
)

type lampConfig struct {
	Watts  int           `key:"watts"`
	Dim    bool          `key:"dim"`
	WarmUp time.Duration `key:"warm_up"`
	Colors []string      `key:"colors"`
}

type lamp struct {
	name   string
	config lampConfig
	log    *[]string
}

func (l *lamp) Close() error {
	*l.log = append(*l.log, "close "+l.name)
	return nil
}

const light plugin.Kind[*lamp] = "light"

func lamps(log *[]string) []plugin.Plugin {
	define := func(name string) plugin.Plugin {
		return plugin.Define(light, name, lampConfig{Watts: 5, Colors: []string{"white"}}, func(_ context.Context, c lampConfig) (*lamp, error) {
			*log = append(*log, "start "+name)
			return &lamp{name, c, log}, nil
		})
	}
	type wick struct {
		Wax string `key:"wax"`
	}
	candle := plugin.Define(light, "candle", wick{}, func(context.Context, wick) (*lamp, error) { return nil, errors.New("no match") })
	return []plugin.Plugin{define("led"), define("halogen"), candle}
}

func open(t *testing.T, settings plugin.Settings, plugins ...plugin.Plugin) *plugin.Registry {
	t.Helper()
	r, err := plugin.NewRegistry(settings, plugins...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSettingsPickAndConfigure(t *testing.T) {
	defaults := lampConfig{Watts: 5, Colors: []string{"white"}}
	for _, c := range []struct {
		about    string
		settings plugin.Settings
		name     string
		config   lampConfig
	}{
		{"the first is the default", nil, "led", defaults},
		{"empty values are no settings", plugin.Settings{"light": {"driver": "", "watts": ""}}, "led", defaults},
		{"case does not matter", plugin.Settings{"LIGHT": {"Driver": " Halogen"}}, "halogen", defaults},
		{"another driver's key may stay", plugin.Settings{"light": {"wax": "bees"}}, "led", defaults},
		{
			"values are typed",
			plugin.Settings{"light": {"watts": "9", "dim": "true", "warm-up": "2s", "colors": " red  blue\n"}},
			"led",
			lampConfig{9, true, 2 * time.Second, []string{"red", "blue"}},
		},
		{
			"a driver's section beats its kind's",
			plugin.Settings{"light": {"watts": "1"}, "led": {"watts": "2"}, "halogen": {"watts": "3"}},
			"led",
			lampConfig{Watts: 2, Colors: defaults.Colors},
		},
	} {
		t.Run(c.about, func(t *testing.T) {
			got, err := plugin.Get(t.Context(), open(t, c.settings, lamps(new([]string))...), light)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.config, got.config); got.name != c.name || diff != "" {
				t.Errorf("got %s, want %s\n%s", got.name, c.name, diff)
			}
		})
	}
}

func TestBadSettingsNameTheVariableAndTheFix(t *testing.T) {
	for want, settings := range map[string]plugin.Settings{
		`ASSAY_PLUGIN_LIHGT_DIM: there is no plugin "lihgt": did you mean "light"?`:                         {"lihgt": {"dim": "1"}},
		`ASSAY_PLUGIN_SOUND_DIM: there is no plugin "sound": choose from light`:                             {"sound": {"dim": "1"}},
		`ASSAY_PLUGIN_LIGHT_WATT: plugin light has no key "watt": did you mean "watts"?`:                    {"light": {"watt": "1"}},
		`ASSAY_PLUGIN_LIGHT_DRIVER: plugin light has no driver "halogn": did you mean "halogen"?`:           {"light": {"driver": "halogn"}},
		`ASSAY_PLUGIN_CANDLE_WATTS: plugin candle has no key "watts": choose from wax`:                      {"candle": {"watts": "1"}},
		`ASSAY_PLUGIN_LIGHT_DIM: expected true or false, found "maybe"`:                                     {"light": {"dim": "maybe"}},
		`ASSAY_PLUGIN_LED_WARM_UP: expected a duration with its unit, such as 500ms, 60s or 2m, found "30"`: {"led": {"warm_up": "30"}},
		`ASSAY_PLUGIN_LIGHT_WATTS: expected a whole number, found "many"`:                                   {"light": {"watts": "many"}},
		`ASSAY_LLM_PROVIDER: there is no plugin "llm": choose from light`:                                   {"llm": {"driver": "x"}},
	} {
		if _, err := plugin.NewRegistry(settings, lamps(nil)...); fmt.Sprint(err) != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestStartsOnceOnFirstUseAndClosesInReverse(t *testing.T) {
	var log []string
	r := open(t, nil, lamps(&log)...)
	if len(log) > 0 {
		t.Fatalf("before any use: %v", log)
	}
	for _, name := range []string{"halogen", "led"} {
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				if _, err := plugin.GetNamed(t.Context(), r, light, name); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	}
	if err := errors.Join(r.Close(), r.Close()); err != nil {
		t.Fatal(err)
	}
	if want := []string{"start halogen", "start led", "close led", "close halogen"}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
	if _, err := plugin.Get(t.Context(), r, light); err == nil {
		t.Error("a closed registry handed out a plugin")
	}
}

func TestGetSaysWhatWentWrong(t *testing.T) {
	r := open(t, nil, lamps(new([]string))...)
	_, failed := plugin.GetNamed(t.Context(), r, light, "candle")
	_, absent := plugin.Get(t.Context(), r, plugin.Web)
	_, mistyped := plugin.Get(t.Context(), r, plugin.Kind[string](light))
	for want, err := range map[string]error{"candle: no match": failed, "no web plugin": absent, "is a *plugin_test.lamp": mistyped} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOwnPluginReplacesOneOfTheSameName(t *testing.T) {
	own := plugin.Define(light, "led", struct{}{}, func(context.Context, struct{}) (*lamp, error) { return &lamp{name: "own"}, nil })
	if got, err := plugin.Get(t.Context(), open(t, nil, append(lamps(nil), own)...), light); err != nil || got.name != "own" {
		t.Errorf("got %v and error %v", got, err)
	}
}

func TestPluginThatStartsDuringCloseIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log []string
		r := open(t, nil, plugin.Define(light, "slow", struct{}{}, func(context.Context, struct{}) (*lamp, error) {
			time.Sleep(time.Minute)
			return &lamp{name: "slow", log: &log}, nil
		}))
		time.AfterFunc(time.Second, func() { r.Close() })
		if _, err := plugin.Get(t.Context(), r, light); err == nil || !slices.Equal(log, []string{"close slow"}) {
			t.Errorf("error %v, log %v", err, log)
		}
	})
}
