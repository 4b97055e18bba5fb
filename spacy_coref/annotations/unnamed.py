"""The entities that a part of a text refers to without naming them."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span

from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.main_mention import main_mention
from spacy_coref.annotations.prose_clusters import recall_prose_index
from spacy_coref.lang import get_language
from spacy_coref.text.edges import unglue
from spacy_coref.text.neighbours import join_words
from spacy_coref.text.phrases import Kind, Phrases
from spacy_coref.text.spelling import read_spelling


def find_unnamed(span: Span, index: ClusterIndex) -> dict[int, str]:
    """The position and the bare name of each, in the order in which the span refers to them."""
    if view := recall_prose_index(span.doc, index):
        found = find_unnamed(view.prose.span(span), view.index)
        return {view.numbers[number]: name for number, name in found.items()}
    doc, phrases = span.doc, get_language(span.doc.lang_).phrases
    mentions: dict[int, list[Span]] = {}
    for start in range(span.start, span.end):
        for end, number, _ in reversed(index.starting_at.get(start, ())):
            if end <= span.end:
                mentions.setdefault(number, []).append(doc[start:end])

    def entities(number: int) -> Iterator[tuple[int, Span]]:
        """A group that has no name is known by its members."""
        main = _main(doc, index, number)
        parts = index.clusters[number].parts
        if parts and phrases.kind(phrases.core(main)) is not Kind.NAME:
            yield from ((part, _main(doc, index, part)) for part in parts)
        else:
            yield number, main

    return {
        number: name
        for referred in mentions
        for number, main in entities(referred)
        if (name := _name(main, index))
        and not any(
            _is_event(own, index, phrases) or _says_as_much(own, main, phrases)
            for own in mentions.get(number, ())
        )
    }


def _name(main: Span, index: ClusterIndex) -> str:
    """Empty for a pronoun, a verb, or a word such as "everyone"."""
    language = get_language(main.doc.lang_)
    if "spelling" not in index.memo:
        index.memo["spelling"] = read_spelling(main.doc, language.lexicon)
    core = language.phrases.core(main)
    is_noun = language.phrases.kind(core) >= Kind.DESCRIPTION
    core = language.grammar.name_in(main, is_person=False) if is_noun else core
    if not (is_noun and language.grammar.can_name(core, index.memo["spelling"], is_person=False)):
        return ""
    return join_words(core, [unglue(word.text) for word in core])


def _is_event(mention: Span, index: ClusterIndex, phrases: Phrases) -> bool:
    """The chunk that has the verb tells of the event itself, and "this approach" adds nothing."""
    core = phrases.core(mention)
    return len(core) == 1 and phrases.kind(core) is not Kind.PRONOUN and not _name(mention, index)


def _main(doc: Doc, index: ClusterIndex, number: int) -> Span:
    if (key := ("main", number)) not in index.memo:
        main = main_mention([doc[start:end] for start, end in index.clusters[number].spans])
        index.memo[key] = main.start, main.end
    return doc[slice(*index.memo[key])]


def _says_as_much(mention: Span, main: Span, phrases: Phrases) -> bool:
    """ "Okafor" names Dana Okafor. "The Company" has a capital, and does not name Norvel."""
    core, main_core = phrases.core(mention), phrases.core(main)
    if [word.lower_ for word in core] == [word.lower_ for word in main_core]:
        return True
    kind, main_kind = phrases.kind(core), phrases.kind(main_core)
    if kind is Kind.NAME and len(core) == 2 and core[0].lower_ in phrases.lexicon.determiners:
        is_short = len([word for word in main_core if not word.is_stop]) == 1
        return core[1].is_upper or (is_short and core[1].text == main_core[-1].text)
    return kind >= main_kind
