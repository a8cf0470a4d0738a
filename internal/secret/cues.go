package secret

import "strings"

// cues finds many fragments in one pass over a text, in any letter case. Most text
// holds none, and is then spared every pattern.
type cues struct {
	// groups holds the fragments that share the hash of their first three bytes,
	// and group says which that is, counting from 1.
	group  [1 << 15]uint8
	groups [][]cue
}

// cue is a fragment of three bytes or more, in lower case, with the caller's tag.
type cue struct {
	text string
	tag  int
}

// roll adds a byte to the hash of the last three. The low five bits of a letter ignore its case.
func roll(hash uint, c byte) uint { return (hash<<5 | uint(c&31)) % (1 << 15) }

func (c *cues) add(tag int, fragments ...string) {
	for _, text := range fragments {
		hash := roll(roll(roll(0, text[0]), text[1]), text[2])
		if c.group[hash] == 0 {
			c.groups = append(c.groups, nil)
			c.group[hash] = uint8(len(c.groups))
		}
		c.groups[c.group[hash]-1] = append(c.groups[c.group[hash]-1], cue{text, tag})
	}
}

// find calls found with the start of each occurrence, from the left.
func (c *cues) find(text string, found func(at, tag int)) {
	var hash uint
	for i := range len(text) {
		if hash = roll(hash, text[i]); c.group[hash] == 0 || i < 2 {
			continue
		}
		rest := text[i-2:]
		for _, cue := range c.groups[c.group[hash]-1] {
			if len(rest) >= len(cue.text) && strings.EqualFold(rest[:len(cue.text)], cue.text) {
				found(i-2, cue.tag)
			}
		}
	}
}
