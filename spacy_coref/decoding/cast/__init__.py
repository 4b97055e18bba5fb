"""The named entities of a long text, and which of their names are one person's."""
