package web

// iconPath is an outline on a grid of 16.
func iconPath(name string) string {
	const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5"
	switch name {
	case "passed", "fixed":
		return ring + "M5.5 8.2l1.8 1.8 3.3-3.8"
	case "failed", "errored":
		return ring + "M6 6l4 4M10 6l-4 4"
	case "inconclusive", "interrupted":
		return "M8 2.2l6.2 11H1.8zM8 6.6v3M8 11.5v.01"
	case "skipped", "cancelled", "closed":
		return ring + "M5.5 8h5"
	case "open", "reopened":
		return ring + "M8 7.2a.8.8 0 1 0 0 1.6.8.8 0 0 0 0-1.6"
	case "running", "queued":
		return "M8 1.75A6.25 6.25 0 1 1 1.75 8"
	case "info":
		return ring + "M8 7.5V11M8 5.2v.01"
	case "clock":
		return ring + "M8 4.8V8l2.2 1.4"
	case "globe":
		return ring + "M1.8 8h12.4M8 1.8c-3.2 3.4-3.2 9 0 12.4 3.2-3.4 3.2-9 0-12.4"
	case "theme":
		return ring + "M8 1.8v12.4M8 5h4.5M8 8h6M8 11h4.5"
	case "play":
		return "M4.5 2.8v10.4L13 8z"
	case "stop":
		return "M4 4h8v8H4z"
	case "replay":
		return "M2.5 8a5.5 5.5 0 1 0 1.8-4.1L2.5 5.5M2.5 2.3v3.2h3.2"
	case "upload":
		return "M8 10.5v-8M4.8 5.5L8 2.3l3.2 3.2M2.5 10.5v3h11v-3"
	case "download":
		return "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M2.5 10.5v3h11v-3"
	case "copy":
		return "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3"
	case "flag":
		return "M3.5 14V2.5H13l-2.2 3.2L13 9H3.5"
	case "spark":
		return "M8 1.8l1.6 4.6L14.2 8 9.6 9.6 8 14.2 6.4 9.6 1.8 8l4.6-1.6z"
	case "chat":
		return "M2.2 2.8h11.6v8.4H7.5L4.5 14v-2.8H2.2z"
	case "chart":
		return "M2 13.5h12M4 11V7.5M8 11V3M12 11V6"
	case "file":
		return "M3.5 1.8h5.7l3.3 3.3v9.1h-9zM9 2v3.3h3.3M6 8.5h4M6 11h4"
	case "sliders":
		return "M2 4.5h12M2 11.5h12M10.5 2.5v4M5.5 9.5v4"
	case "search":
		return "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.4 10.4l3.3 3.3"
	case "lock":
		return "M3.5 7h9v6.5h-9zM5.5 7V4.8a2.5 2.5 0 0 1 5 0V7"
	case "exit":
		return "M6.5 2.5h-4v11h4M6.5 8h7M10.5 5l3 3-3 3"
	case "plus":
		return "M8 3v10M3 8h10"
	case "send":
		return "M8 13V3M3.8 7.2L8 3l4.2 4.2"
	case "down":
		return "M4.5 6.2L8 9.7l3.5-3.5"
	case "left":
		return "M9.8 4.2L6 8l3.8 3.8"
	default:
		return "M6.2 4.2L10 8l-3.8 3.8"
	}
}
