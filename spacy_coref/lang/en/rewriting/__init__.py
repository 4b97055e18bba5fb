"""The English grammar of putting a name in the place of a pronoun."""
