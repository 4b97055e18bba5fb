"""Pronoun, name or nominal, told from a mention's words alone: key files carry no tags."""

from collections.abc import Sequence

KINDS = ("pronoun", "name", "nominal")

_PRONOUNS = """
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    thou thee thy thine thyself ye he him his himself she her hers herself it its itself
    they them their theirs themselves themself 'em this that these those
"""
PRONOUNS = frozenset(_PRONOUNS.split())
_NAME_PARTICLES = frozenset(("the", "of", "and", "de", "van", "von", "'s", "’s"))


def mention_kind(words: Sequence[str]) -> str:
    """A rough guide for English. In other languages, pronouns count as nominals."""
    if len(words) == 1 and words[0].lower() in PRONOUNS and words[0] not in ("US", "IT"):
        return "pronoun"
    content = [word for word in words if word[0].isalpha() and word.lower() not in _NAME_PARTICLES]
    return "name" if content and all(word[0].isupper() for word in content) else "nominal"
