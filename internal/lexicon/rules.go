package lexicon

import "assay/internal/english"

// What a business rule says, in a user's words.
const (
	// Forbidding says that some request must be refused, and Repeating that the reason is an earlier one like it.
	Forbidding Stems = "cannot|can't|can not|must not|may not| never |no longer|refused|rejected| only once|at most"
	Repeating  Stems = "twice|again| once|unique|same|share|duplicate|second| two |another|already|taken|more than one|only one|total"
	// Anonymous and Outsiders say who is turned away.
	Anonymous Stems = "anonymous|unauthenticated|without a token|without token|without credentials|without authentication|without logging in|without signing in"
	Outsiders Stems = "other user|other tenant|different user|different tenant"
	// Existence is spoken of by a rule about a reference to nothing.
	Existence Stems = "exist|unknown"

	// Demands come before what a request must have, as Holds do after "must". Demanded come after it.
	Demands  english.Set = " need needs require requires without "
	Holds    english.Set = " have include name "
	Demanded english.Set = " required mandatory "
	// VerbEndings follow the stem of a verb.
	VerbEndings english.Set = " e s es ed ing "
)
