package workspace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/internal/store"
	"assay/internal/suggest"
)

// editor applies an update to a target, and refuses one that no run could use.
type editor struct {
	target
	w     *Workspace
	cat   *catalog.Catalog // nil if the project has no definition
	found []catalog.Credential
}

func (e *editor) apply(ctx context.Context, u TargetUpdate) error {
	if u.Edition != "" && u.Edition != e.shown().Edition {
		return refusef(ErrConflict, "nothing was saved, since the target has changed after this form was shown: reload the page, and make your change again")
	}
	if u.OnMove != AskOnMove || e.locked {
		return e.change(ctx, u, u.OnMove == CarryOnMove)
	}
	// There is something to ask only if the two answers leave different secrets.
	carried := *e
	if err := carried.change(ctx, u, true); err != nil {
		return err
	}
	var with, without store.Target
	if e.change(ctx, u, false) != nil || carried.encode(&with) != nil || e.encode(&without) != nil || !bytes.Equal(with.Secrets, without.Secrets) {
		return userError{ErrConflict, ErrMoving}
	}
	return nil
}

// change makes an update. The saved secrets follow an address to another origin only if they are carried.
func (e *editor) change(ctx context.Context, u TargetUpdate, carry bool) error {
	before := e.target
	if u.BaseURL != nil {
		if err := e.move(*u.BaseURL, carry); err != nil {
			return badInput(err)
		}
	}
	saved, dropped := before.secrets.Credentials, !carry && before.BaseURL != "" && originOf(e.BaseURL) != originOf(before.BaseURL)
	err := cmp.Or(
		e.setSettings(u), e.setLogin(u), e.amendLogin(u.Login, saved.shownLogin()), e.amendGrant(u.Grant, saved.shownGrant(), carry),
		e.setHeaders(u), e.setUsers(u.Members, saved.roster(), dropped), e.setRules(u.Access),
	)
	if err != nil {
		return badInput(err)
	}
	if u.Login != nil || u.Grant != nil {
		e.followMain(saved, carry)
	}
	e.setSigning(u)
	if e.locked && len(e.secrets.names()) == 0 && u.Token == nil {
		return refusef(ErrConflict, "%w", store.ErrWrongKey) // saving now would lose them
	}
	e.locked = false
	widened := e.BaseURL != before.BaseURL || !e.samePolicy(before.targetSettings)
	e.Confirmed = e.BaseURL != "" && (u.Confirm || e.Confirmed && !widened)

	connection, err := e.w.connect(ctx, Access{URL: cmp.Or(e.BaseURL, e.cat.ExampleURL()), Credentials: e.secrets.Credentials, CACert: e.CACert, Trust: e.Trust, Rate: e.Rate, Timeout: e.Timeout}, e.cat)
	if err != nil {
		return err
	}
	s, err := session.New(connection)
	if err == nil {
		s.Close()
	}
	return badInput(err)
}

func (s targetSettings) samePolicy(other targetSettings) bool {
	return cmp.Or(s.Writes, "own") == cmp.Or(other.Writes, "own") &&
		slices.Equal(s.Allow, other.Allow) && slices.Equal(s.Use, other.Use) && maps.Equal(s.Effects, other.Effects)
}

// move changes the address.
func (e *editor) move(typed string, carry bool) error {
	address, basic := splitUserinfo(unmasked(typed, e.BaseURL))
	if address != "" && address != sampleAddress {
		resolved, err := new(catalog.Catalog).BaseURL(address)
		if err != nil {
			return err
		}
		if !strings.Contains(address, "://") {
			address = resolved.Scheme + "://" + address
		}
	}
	address = e.w.storedAddress(address)
	if e.BaseURL != "" && originOf(address) != originOf(e.BaseURL) {
		if !carry {
			e.secrets, e.locked = targetSecrets{}, false
		}
		e.Params, e.Trust = nil, session.Trust{}
		e.Allow, e.Use, e.Effects = nil, nil, e.Effects.Limits()
		if e.Writes == "all" {
			e.Writes = ""
		}
	}
	e.BaseURL, e.secrets.Headers = address, withHeaders(e.secrets.Headers, basic)
	return nil
}

func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// setLines replaces a list, if one is given, with its lines that are not blank.
func setLines(field *[]string, given []string) {
	if given == nil {
		return
	}
	*field = nil
	for _, line := range given {
		if line = strings.TrimSpace(line); line != "" {
			*field = append(*field, line)
		}
	}
}

func (e *editor) setSettings(u TargetUpdate) error {
	set(&e.Writes, u.Writes)
	set(&e.CACert, u.CACert)
	set(&e.Trust.Pin, u.Pin)
	set(&e.Trust.Insecure, u.Insecure)
	set(&e.Timeout, u.Timeout)
	set(&e.Rate, u.Rate)
	setLines(&e.Exclude, u.Exclude)
	setLines(&e.Allow, u.Allow)
	setLines(&e.Use, u.Use)
	if err := e.setEffects(u.Effects); err != nil {
		return err
	}
	if u.Params != nil {
		params := maps.Clone(u.Params)
		for name, hidden := range e.secrets.Params {
			if params[name] == secret.Mask { // as it was shown
				params[name] = hidden
			}
		}
		// A form that moves to another origin still shows the secrets that the move has dropped.
		maps.DeleteFunc(params, func(_, value string) bool { return value == secret.Mask })
		e.Params, e.secrets.Params = e.w.splitParams(params, e.cat, e.target)
	}
	if policies := []string{"none", "own", "all"}; e.Writes != "" && !slices.Contains(policies, e.Writes) {
		return refusef(ErrInvalid, "writes cannot be %q; %s", e.Writes, suggest.Hint(e.Writes, policies))
	}
	if e.cat == nil {
		return nil
	}
	return targetSettings{Exclude: u.Exclude, Allow: u.Allow, Use: u.Use, Effects: u.Effects}.checkFilters(e.cat)
}

// checkFilters names the setting that has a filter which matches no operation.
func (s targetSettings) checkFilters(cat *catalog.Catalog) error {
	check := func(flag string, filters []string) error {
		if _, err := cat.Filter(filters...); err != nil {
			return fmt.Errorf("%s: %w", flag, err)
		}
		return nil
	}
	return cmp.Or(check("--exclude", s.Exclude), check("--allow", s.Allow), check("--use", s.Use), check("--effect", slices.Sorted(maps.Keys(s.Effects))))
}

// setEffects replaces the effects, if any are given.
func (e *editor) setEffects(given map[string]string) error {
	if given == nil {
		return nil
	}
	e.Effects = config.Effects{}
	for _, filter := range slices.Sorted(maps.Keys(given)) {
		if err := e.Effects.Set(filter, given[filter]); err != nil {
			return err
		}
	}
	return nil
}

// setLogin changes the way that the main user gets in.
func (e *editor) setLogin(u TargetUpdate) (err error) {
	given := Credentials{Users: u.Users}
	if set(&given.Token, u.Token); u.OAuth2 != nil {
		given.OAuth2 = u.OAuth2.OrNil()
	}
	given.Token = strings.TrimSpace(given.Token)
	if u.Auth != nil && strings.TrimSpace(*u.Auth) != "" {
		if given.Users, err = auth.Parse("auth file", []byte(*u.Auth)); err != nil {
			return err
		}
	}
	if given.OAuth2 != nil {
		// It is fixed now, so that no later definition can send the secret elsewhere.
		given.OAuth2.TokenURL = cmp.Or(given.OAuth2.TokenURL, e.suggestedTokenURL())
	}
	c, replaces := &e.secrets.Credentials, given.identify()
	if replaces || u.Token != nil {
		c.Token = given.Token
	}
	if len(given.Users) > 0 || u.Auth != nil {
		c.Users = given.Users
	} else if replaces {
		c.Users = withMain(c.Users, auth.User{})
	}
	if len(given.Users) > 1 {
		c.OtherUser = nil
	}
	if replaces || u.OAuth2 != nil {
		c.OAuth2 = given.OAuth2
	}
	if u.ClientCert != nil {
		if c.Certificate = nil; strings.TrimSpace(*u.ClientCert) != "" {
			c.Certificate = &auth.Certificate{Cert: *u.ClientCert}
			_, err = c.Certificate.Load()
		}
	}
	return err
}

// setSigning changes how tokens are used. The setting goes with the last token, or with a new list of users.
func (e *editor) setSigning(u TargetUpdate) {
	c := &e.secrets.Credentials
	if !c.hasToken() || u.Auth != nil {
		c.Sign = ""
	}
	set(&c.Sign, u.Sign)
}

func (e *editor) setHeaders(u TargetUpdate) error {
	c := &e.secrets.Credentials
	setLines(&c.Headers, u.Headers)
	setLines(&c.OtherUser, u.OtherUser)
	if !u.UseFound {
		return nil
	}
	if len(e.found) == 0 {
		return refusef(ErrInvalid, "no credentials from the file are at hand, as they are never stored: upload it again, or type them in")
	}
	c.adopt(e.found)
	return nil
}
