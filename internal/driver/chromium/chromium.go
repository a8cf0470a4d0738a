// Package chromium holds what the drivers that start a Chromium share.
package chromium

import "os"

// Flags returns the command line of a browser that talks only to the pages it is sent to.
func Flags(headless bool) []string {
	flags := []string{
		"--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-quic", "--disable-dev-shm-usage",
	}
	if headless {
		flags = append(flags, "--headless", "--disable-gpu", "--hide-scrollbars", "--mute-audio")
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it does not start as root otherwise
	}
	return flags
}

// IdleFeatures lists, for --disable-features, what would call home or start processes that no test uses.
const IdleFeatures = "Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,NetworkTimeServiceQuerying," +
	"SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup"
