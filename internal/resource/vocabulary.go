package resource

import (
	"slices"
	"strings"
)

// vocabulary is a set of words, each with a space on either side. These are the
// words of API design at large; none belongs to one API.
type vocabulary string

func (v vocabulary) has(word string) bool {
	for rest := string(v); word != ""; {
		at := strings.Index(rest, word)
		if at < 0 {
			break
		}
		if end := at + len(word); at > 0 && rest[at-1] == ' ' && rest[end] == ' ' {
			return true
		}
		rest = rest[at+1:]
	}
	return false
}

func (v vocabulary) any(words []string) bool { return slices.ContainsFunc(words, v.has) }

// Words for things.
const (
	// idWords end the name of an opaque identity, and handleWords of one that people choose.
	idWords     vocabulary = " id uuid uid guid pk sid iid identifier arn "
	handleWords vocabulary = " name slug key handle login code number index path ref reference "
	endInID     vocabulary = " paid unpaid prepaid valid invalid grid void avoid android hybrid fluid rapid solid liquid squid "
	// labelWords name the fields that an object can be known, and so overwritten, by.
	labelWords vocabulary = " name username login slug handle key code title email sku alias path domain hostname subject label tag "

	selectorWords   vocabulary = " filter selector matcher query q search where criteria "
	sweepingWords   vocabulary = " all everything overwrite replace purge truncate wipe invert inverse negate except exclusive upsert "
	displacingWords vocabulary = " default primary "
	userRoles       vocabulary = " owner author assignee member collaborator reviewer creator follower following " +
		"watcher subscriber approver participant moderator manager admin "
	// relativeWords name another object of the same kind by its part in an action.
	relativeWords  vocabulary = " duplicate source target other from to into original destination survivor replacement successor "
	quantities     vocabulary = " limit count amount size time order position priority rank page level score rate price total balance weight "
	governingNouns vocabulary = " quota ratelimit limitrange throttle firewall firewallrule networkpolicy maintenancewindow " +
		"allowlist denylist blocklist whitelist blacklist "
	accountRoots  vocabulary = " me user self myself account profile whoami currentuser my "
	singletons    vocabulary = " setting config configuration preference option default password credential avatar "
	envelopes     vocabulary = " data item result record entry element value content object row payload metadata attribute body response embedded "
	schemaAffixes vocabulary = " response request dto model resource detail details info summary entry view out in read " +
		"list page paged paginated collection wrapper envelope schema create created new full simple public gettable postable "

	abbreviations vocabulary = " repo=repository org=organization organisation=organization app=application " +
		"env=environment msg=message doc=document db=database ns=namespace img=image acct=account "
)

// Words for what an operation does.
const (
	readVerbs vocabulary = " get list search query find lookup fetch retrieve read validate preview render count " +
		"calculate compute estimate convert parse suggest autocomplete echo describe filter paginate "
	createVerbs vocabulary = " create add new send register signup upload submit place book insert make upsert "
	updateVerbs vocabulary = " update edit modify change set patch replace rename move save mark assign "
	deleteVerbs vocabulary = " delete remove destroy erase "
	// wipeVerbs and sessionVerbs make an action of any method, GET included.
	wipeVerbs    vocabulary = " purge wipe clear truncate drop prune flush reset expunge cleanup "
	sessionVerbs vocabulary = " logout logoff signout revoke shutdown restart reboot reload quit halt deactivate invalidate rotate regenerate "
	// disruptiveVerbs leave an object in a state that other operations refuse.
	disruptiveVerbs vocabulary = " rename move transfer archive merge close cancel disable suspend lock block ban evict eviction " +
		"terminate kill void expire reject decline complete finalize finish leave freeze "
	actionVerbs vocabulary = " start stop run execute trigger sync refresh retry restore import apply approve accept confirm " +
		"activate enable publish unpublish verify login signin authenticate pause resume capture rebuild reindex " +
		"rollback undo test bulk batch all "
)
