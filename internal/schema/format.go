package schema

import (
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

const formatBinary = "binary"

// lazyRegexp compiles an expression on first use, to keep start-up quick.
func lazyRegexp(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	clockSyntax    = lazyRegexp(`^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3])(:?[0-5]\d)?)?$`)
	uuidSyntax     = lazyRegexp(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	hostnameSyntax = lazyRegexp(`^(\w([\w-]{0,61}\w)?\.)*\w([\w-]{0,61}\w)?\.?$`)
	base64Syntax   = lazyRegexp(`^[\w+/\r\n-]*={0,2}\s*$`)
	templateSyntax = lazyRegexp(`\{[^{}]*\}`)
)

// fitsFormat reports whether text is of a format. It accepts every spelling in
// legitimate use, and anything for a format that it does not know. "duration"
// is left out, as APIs use the word for several notations.
func fitsFormat(format, text string) bool {
	switch format {
	case "date":
		return isDate(text)
	case "time":
		return clockSyntax().MatchString(text)
	case "date-time":
		return isDateTime(text)
	case "email", "idn-email":
		address, err := mail.ParseAddress(text)
		return err == nil && address.Name == "" && !strings.HasSuffix(text, ">")
	case "uuid":
		return uuidSyntax().MatchString(text)
	case "hostname":
		return len(text) <= 254 && hostnameSyntax().MatchString(text)
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Is4() == (format == "ipv4")
	case "uri", "iri":
		address, err := url.Parse(templateSyntax().ReplaceAllString(text, "x"))
		return err == nil && address.IsAbs()
	case "byte":
		return base64Syntax().MatchString(text)
	}
	return true
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

func isDateTime(text string) bool {
	const dateEnd = len(time.DateOnly)
	if len(text) <= dateEnd || !isDate(text[:dateEnd]) || !strings.ContainsRune("Tt ", rune(text[dateEnd])) {
		return false
	}
	clock := text[dateEnd+1:]
	return clockSyntax().MatchString(clock) && strings.ContainsAny(clock, "Zz+-")
}
