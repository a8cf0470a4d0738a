package schema

const formatBinary = "binary"
type pattern struct{}
