package resource

import "assay/internal/english"

// These are the words of API design at large; none belongs to one API.

// Words for things.
const (
	// idWords end the name of an opaque identity, and handleWords of one that people choose.
	idWords     english.Set = " id uuid uid guid pk sid iid identifier arn "
	handleWords english.Set = " name slug key handle login code number index path ref reference "
	endInID     english.Set = " paid unpaid prepaid valid invalid grid void avoid android hybrid fluid rapid solid liquid squid "
	// labelWords name the fields that an object can be known, and so overwritten, by.
	labelWords english.Set = " name username login slug handle key code title email sku alias path domain hostname subject label tag "

	selectorWords   english.Set = " filter selector matcher query q search where criteria "
	sweepingWords   english.Set = " all everything overwrite replace purge truncate wipe invert inverse negate except exclusive upsert "
	commandNames    english.Set = " action act op operation cmd command do method "
	modalNames      english.Set = " dryrun validateonly sudo watch follow wait range accept contenttype contentlength "
	versionWords    english.Set = " sha version revision rev etag checksum "
	displacingWords english.Set = " default primary "
	userRoles       english.Set = " owner author assignee member collaborator reviewer creator follower following " +
		"watcher subscriber approver participant moderator manager admin "
	// relativeWords name another object of the same kind by its part in an action.
	relativeWords  english.Set = " duplicate source target other from to into original destination survivor replacement successor "
	quantities     english.Set = " limit count amount size time order position priority rank page level score rate price total balance weight "
	governingNouns english.Set = " quota ratelimit limitrange throttle firewall firewallrule networkpolicy maintenancewindow " +
		"allowlist denylist blocklist whitelist blacklist clustermember clusternode raftpeer "
	credentialNouns english.Set = " token apitoken accesstoken apikey accesskey "
	accountRoots    english.Set = " me user self myself account profile whoami currentuser my "
	singletons      english.Set = " setting config configuration preference option default password credential avatar "
	envelopes       english.Set = " data item result record entry element value content object row payload metadata attribute body response embedded "
	schemaAffixes   english.Set = " response request dto serializer model resource detail details info summary entry view out in read " +
		"list page paged paginated collection wrapper envelope schema create created new full simple public gettable postable "

	abbreviations english.Set = " repo=repository org=organization organisation=organization app=application " +
		"env=environment msg=message doc=document db=database ns=namespace img=image acct=account "
)

// Words for what an operation does.
const (
	readVerbs english.Set = " get list search query find lookup fetch retrieve read validate preview render count " +
		"calculate compute estimate convert parse suggest autocomplete echo describe filter paginate "
	createVerbs english.Set = " create add new send register signup upload submit place book insert make upsert "
	updateVerbs english.Set = " update edit modify change set patch replace rename move save mark assign "
	deleteVerbs english.Set = " delete remove destroy erase "
	queueVerbs  english.Set = " poll pop dequeue consume claim "
	// wipeVerbs and sessionVerbs make an action of any method, GET included.
	wipeVerbs    english.Set = " purge wipe clear truncate drop prune flush reset expunge cleanup "
	sessionVerbs english.Set = " logout logoff signout revoke shutdown restart reboot reload quit halt deactivate invalidate rotate regenerate "
	// disruptiveVerbs leave an object in a state that other operations refuse.
	disruptiveVerbs english.Set = " rename move transfer archive merge close cancel disable suspend lock block ban evict eviction " +
		"terminate kill void expire reject decline complete finalize finish leave freeze "
	commandVerbs english.Set = " start stop run execute trigger sync refresh retry restore apply approve accept confirm " +
		"activate enable publish unpublish pause resume capture rebuild reindex rollback undo "
	// actionVerbs add the words that make an action of a write, and not of a GET.
	actionVerbs = commandVerbs + " import verify login signin authenticate test bulk batch all "
)
