"""Which mention speaks for a cluster."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from spacy.tokens import Span, Token

from spacy_coref.lang import get_language
from spacy_coref.text.names import JOINERS, split_name
from spacy_coref.text.phrases import Kind, Phrases
from spacy_coref.text.sentences import in_heading

# Past this many words, a name is no fuller, only longer.
_FULL_NAME = 3
# A name that a text uses this often is what its bearer is called, whatever fuller ones it has.
_ESTABLISHED_NAME = 25
# And so is a description, where there is no name: "the mariner", once "an elderly mariner".
_ESTABLISHED_DESCRIPTION = 5
# Against such a description, a name that is rarer than one mention in this many is a wrong link.
_MENTIONS_PER_STRAY = 100


def main_mention(mentions: Sequence[Span]) -> Span:
    """A full name before a short one, that before a description, and that before a pronoun."""
    phrases = get_language(mentions[0].doc.lang_).phrases
    all_cores = [phrases.core(mention) for mention in mentions]
    kinds = [mention_kind(core, phrases) for core in all_cores]
    names = [
        _name_words(core, phrases) if kind is Kind.NAME else []
        for core, kind in zip(all_cores, kinds, strict=True)
    ]
    uses = Counter(word for name in names for word in _variants(name))
    most_uses = max(uses.values(), default=0)
    spellings = [tuple(word.lower_ for word in core) for core in all_cores]
    forms = Counter(compress(spellings, names))
    commonest = max(forms.values(), default=0)
    descriptions = Counter(compress(spellings, (kind is Kind.DESCRIPTION for kind in kinds)))
    for word in {words[0] for words in descriptions} & phrases.lexicon.title_of.keys():
        del descriptions[word,]  # "sir" describes nobody
    has_epithet = max(descriptions.values(), default=0) >= _ESTABLISHED_DESCRIPTION

    # Capitals in a heading, or for emphasis, are not how a name is written.
    is_display = [
        bool(name) and (mention.text.isupper() or in_heading(mention[0]))
        for mention, name in zip(mentions, names, strict=True)
    ]
    running = {words for words, shown in zip(spellings, is_display, strict=True) if not shown}
    running |= {words[1:] for words in running if words and words[0] in phrases.lexicon.determiners}

    endings = phrases.lexicon.genitive_endings
    genitives = {name[-1] + ending for name in names if name for ending in endings}

    def rank(position: int) -> tuple[int, ...]:
        mention, core, name = mentions[position], all_cores[position], names[position]
        # One wrongly linked name must not rename an entity that has another throughout.
        usual = 2 * max((uses[word] for word in _variants(name)), default=0) >= most_uses
        usual &= (
            not name or commonest < _ESTABLISHED_NAME or forms[spellings[position]] == commonest
        )
        dependent = phrases.is_dependent(core)
        extra_words = len(mention) - len(name) if name else 0
        extra_words += len(core) == 1 and phrases.has_glued_stop(core[0])  # "I" before "I."
        fullness = min(len(name), _FULL_NAME)
        has_twin = is_display[position] and spellings[position] in running
        has_twin |= bool(name) and name[-1] in genitives
        has_twin |= has_epithet and is_display[position] and in_heading(mention[0])
        # Unless it comes first, as a party's name does in a contract.
        is_late = bool(name) and position >= _ESTABLISHED_DESCRIPTION
        has_twin |= has_epithet and is_late and is_stray(most_uses, len(mentions))
        if has_epithet and kinds[position] is Kind.DESCRIPTION:
            usual &= descriptions[spellings[position]] >= _ESTABLISHED_DESCRIPTION
            fullness, extra_words = descriptions[spellings[position]], len(mention) - len(core)
        # Unlike an acronym, these have several words.
        shouts = len(name) > 1 and mention.text.isupper()
        return has_twin, -kinds[position], not usual, dependent, shouts, -fullness, extra_words

    return mentions[min(range(len(mentions)), key=lambda i: (rank(i), mentions[i].start))]


def is_stray(n_uses: int, n_mentions: int) -> bool:
    return n_uses * _MENTIONS_PER_STRAY <= n_mentions


def count_pronouns(mentions: Sequence[Span]) -> dict[str, int]:
    """By the subject that names each set of pronouns, the commonest first."""
    if not mentions:
        return {}
    language = get_language(mentions[0].doc.lang_)
    sets, phrases = language.lexicon.pronouns.sets, language.phrases
    words = (phrases.word(m[0]) for m in mentions if len(m) == 1 and phrases.is_pronoun([m[0]]))
    return dict(Counter(sets[word] for word in words if word in sets).most_common())


def mention_kind(core: list[Token], phrases: Phrases) -> Kind:
    # Alone, "Sir" and "Captain" have a capital only because they address someone.
    word, lexicon = core[0].lower_ if len(core) == 1 else "", phrases.lexicon
    title = lexicon.title_of.get(word)
    is_address = word in lexicon.addresses or (title and (title.rank or title.is_courtesy))
    return Kind.DESCRIPTION if is_address else phrases.kind(core)


def _name_words(core: list[Token], phrases: Phrases) -> list[str]:
    """The run of name words that ends at the head: "Ines Lind" in "the Swedish poet Ines Lind"."""
    head, lexicon = phrases.head(core) or core[-1], phrases.lexicon
    run: list[str] = []
    for word in core:
        if word.text != word.lower_ or word.pos_ == "PROPN":
            if word.lower_ not in lexicon.determiners and word.lower_ not in lexicon.prepositions:
                run.append(word.text)
        elif word.i < head.i and word.is_alpha and word.text not in JOINERS | lexicon.coordinators:
            run.clear()
    _, titles, words = split_name(run, lexicon)
    offices = [title for title in titles if not lexicon.title_of[title].is_courtesy]
    return [*offices, *filter(None, words)] or [head.lower_]


def _variants(name: list[str]) -> set[str]:
    """What a shorter form of the name may be: one of its words, or its initials."""
    return {*name, "".join(word[0] for word in name)} if len(name) > 1 else set(name)
