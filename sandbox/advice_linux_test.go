package sandbox

import (
	"strings"
	"testing"
)

func TestAppArmorAdviceIsForThisProgramAlone(t *testing.T) {
	for program, want := range map[string]string{
		"/home/ann/botarena/bin/botarena": "profile botarena.home.ann.botarena.bin.botarena /home/ann/botarena/bin/botarena flags=",
		"/home/ann's 会/*/botarena":        "profile botarena.home.ann_s____._.botarena /home/ann?s????/?/botarena flags=",
	} {
		advice := host{program: program, appArmorRestricts: true}.advice("bwrap: setting up uid map: Permission denied")
		if !strings.Contains(advice, want) || strings.Contains(advice, "bwrap") {
			t.Errorf("for %s the advice is %q, want %q and no profile for bubblewrap", program, advice, want)
		}
	}
}

func TestAppArmorAdviceInAContainerPointsToTheHost(t *testing.T) {
	advice := host{program: "/botarena", appArmorRestricts: true, inContainer: true}.advice("bwrap: setting up uid map: Permission denied")
	if !strings.Contains(advice, "on the host") || strings.Contains(advice, "sudo") {
		t.Errorf("the advice is %q", advice)
	}
}
