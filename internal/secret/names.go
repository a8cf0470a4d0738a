package secret

import (
	"slices"
	"strings"
)

// Named reports whether a field's name says that it holds a secret. It goes by
// the end of the name, so "db_password" is one and "password_hint" is not.
func Named(field string) bool { return named(fold(field)) }

func named(name string) bool {
	if strings.HasSuffix(name, "token") {
		return !contains(name, "page", "paging", "pagination", "next", "continu", "cursor", "sync", "idempoten", "skiptoken")
	}
	return namesCode(name) || namesPassword(name) || endsIn(name,
		"clientassertion", "secret", "authorization", "cookie", "credential", "credentials", "jwt",
		"apikey", "accesskey", "secretkey", "privatekey", "signingkey", "encryptionkey", "masterkey",
		"authkey", "sessionkey", "subscriptionkey", "licensekey", "recoverykey", "hmackey", "presharedkey",
		"mnemonic", "seedphrase", "recoveryphrase", "securityanswer", "secretanswer", "connectionstring")
}

// namesCode knows the short secrets that a person types. Their names end many
// other words, so they count only alone or after a word that says whose they are.
func namesCode(name string) bool {
	name = strings.TrimSuffix(name, "s")
	for _, code := range []string{"pin", "pincode", "pinnumber", "otp", "totp", "cvv", "cvv2", "cvc"} {
		if whose, ok := strings.CutSuffix(name, code); ok && (whose == "" || owns(whose) || endsIn(whose, "card", "account", "security", "login", "sim", "sms", "device", "transaction")) {
			return true
		}
	}
	return endsIn(name, "otpcode", "mfacode", "2facode", "securitycode", "verificationcode", "recoverycode", "backupcode", "accesscode", "authcode", "authorizationcode", "resetcode")
}

func owns(word string) bool {
	return endsIn(word, "user", "admin", "db", "smtp", "new", "old", "current", "confirm")
}

// namesPassword also knows the field in which a form asks for it again, as "password2".
func namesPassword(name string) bool {
	name = strings.TrimRight(name, "12")
	for _, end := range []string{"confirmation", "confirm", "repeat", "again"} {
		name = strings.TrimSuffix(name, end)
	}
	whose, short := strings.CutSuffix(name, "pass")
	return endsIn(name, "password", "passwd", "pwd", "passphrase", "passcode", "passwordhash", "passworddigest") ||
		short && (whose == "" || owns(whose))
}

// Credential reports whether a header, cookie or query parameter of this name
// may say who is calling. It is wider than [Named]: in those places a bare
// "key" or "session" is a credential more often than not.
func Credential(name string) bool {
	folded := fold(name)
	likely := named(folded) || folded == "sid" || folded == "sig" || strings.HasPrefix(folded, "xauth") && !strings.HasPrefix(folded, "xauthor") ||
		endsIn(folded, "key", "auth", "authentication", "session", "sessionid", "sessid", "signature", "csrf", "xsrf", "otp")
	return likely && !contains(folded, "idempoten", "accesscontrol", "websocket", "sortkey", "publickey")
}

// secretField judges a field by name and value together: a "key" is a secret
// only if it looks random, and a complaint about a password is none.
func secretField(name, value string) bool {
	switch {
	case value == "" || strings.Contains(value, Mask) && len(value) < len(Mask)+len("Bearer  "):
		return false
	case Named(name):
		return !complaint(value)
	default:
		return Credential(name) && len(value) >= 20 && random(value) && !uuid(value)
	}
}

func uuid(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && text[8] == '-'
}

func complaint(value string) bool {
	value = strings.ToLower(value)
	return value == "required" || strings.Contains(value, " ") &&
		contains(value, "required", "must ", "invalid", "cannot ", "can't ", "too short", "too long", "missing", "should ")
}

// random reports whether text is one word that mixes letters and digits.
func random(text string) bool {
	return !strings.ContainsAny(text, " \t\n") && strings.ContainsAny(text, "0123456789") &&
		strings.ContainsFunc(text, func(r rune) bool { return r > '9' && r < 0x80 && alphanumeric(byte(r)) })
}

// fold lowers a name and drops its separators.
func fold(name string) string {
	folded := make([]byte, 0, 64)
	for i := range len(name) {
		if c := name[i]; alphanumeric(c) {
			folded = append(folded, c|0x20)
		}
	}
	return string(folded)
}

func contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func endsIn(text string, ends ...string) bool {
	for _, end := range ends {
		if n := len(text); n > 0 && text[n-1] == end[len(end)-1] && strings.HasSuffix(text, end) {
			return true
		}
	}
	return false
}
