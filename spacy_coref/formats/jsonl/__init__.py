"""JSON lines, with offsets in tokens (e2e-coref, Maverick) or in characters (fastcoref)."""
