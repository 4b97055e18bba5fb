"""`doc._.coref`: the clusters in `doc.spans`, as objects that are convenient to use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, Link, StoredCluster
from spacy_coref.annotations.index import ClusterIndex, read_index, recall_index
from spacy_coref.annotations.main_mention import count_pronouns, main_mention
from spacy_coref.annotations.prose_clusters import recall_prose_index
from spacy_coref.annotations.quotations import get_quotations
from spacy_coref.annotations.unnamed import find_unnamed
from spacy_coref.document import CorefError
from spacy_coref.rewriting.fitted import MIN_PROBABILITY
from spacy_coref.rewriting.options import Options
from spacy_coref.text.edges import unglued_text

if TYPE_CHECKING:
    from spacy_coref.rewriting import Resolution

JSON_VERSION = 1


class Cluster:
    """The mentions of one entity. It keeps its Doc alive."""

    def __init__(self, doc: Doc, clusters: ClusterIndex, index: int) -> None:
        self._doc = doc
        self._clusters = clusters
        self._stored = clusters.clusters[index]
        self.index = index  # in `CorefView.clusters`

    @property
    def mentions(self) -> list[Span]:
        """In text order."""
        self._span(*self._stored.spans[-1])
        return self._mentions

    @cached_property
    def _mentions(self) -> list[Span]:
        return [self._span(start, end) for start, end in self._stored.spans]

    def _span(self, start: int, end: int) -> Span:
        span = self._doc[start:end]
        if not self._clusters.fits(self._doc, span):
            raise CorefError(
                "The Doc has been retokenized since this cluster was read. Read it again, from "
                "doc._.coref or a new CorefView."
            )
        return span

    @property
    def main(self) -> Span:
        """The fullest name, or else the first description, or else the first pronoun."""
        memo, key = self._clusters.memo, ("main", self.index)
        if key not in memo:
            as_read = [self._as_read(mention) for mention in self.mentions]
            main = self.mentions[as_read.index(main_mention(as_read))]
            memo[key] = main.start, main.end
        return self._span(*memo[key])

    def _as_read(self, mention: Span) -> Span:
        """The mention without any markup."""
        view = recall_prose_index(self._doc, self._clusters)
        return (view and view.prose.span(mention)) or mention

    @property
    def id(self) -> int | None:
        """In a stream, the number that stands for this entity in every part."""
        return self._stored.identity.id if self._stored.identity else None

    @property
    def name(self) -> str:
        """The text of `main` without markup, unless a cast file or a stream has named it."""
        if identity := self._stored.identity:
            return identity.name
        return unglued_text(self._as_read(self.main))

    @property
    def type(self) -> str | None:
        """What kind of thing it is, such as "person" or "place". None if that is not known."""
        return self._stored.type

    @property
    def pronouns(self) -> dict[str, int]:
        """How often each set of pronouns stands for it, the commonest first: {"she": 41}."""
        return count_pronouns(self.mentions)

    @property
    def parts(self) -> list[Cluster]:
        """The clusters that a split antecedent is made of. Otherwise empty."""
        return [Cluster(self._doc, self._clusters, part) for part in self._stored.parts]

    @property
    def antecedents(self) -> list[Span | None]:
        """For each mention, the earlier one that the model linked it to, if any."""
        return [self.mentions[link.antecedent] if link else None for link in self._links]

    @property
    def probabilities(self) -> list[float | None]:
        """For each mention, the probability that it corefers with its antecedent, if any."""
        return [link.probability if link else None for link in self._links]

    @property
    def _links(self) -> Sequence[Link | None]:
        return self._stored.links or [None] * len(self)

    def __len__(self) -> int:
        return len(self._stored.spans)

    def __getitem__(self, position: int) -> Span:
        return self.mentions[position]

    def __iter__(self) -> Iterator[Span]:
        return iter(self.mentions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cluster):
            return NotImplemented
        same_place = self._doc is other._doc and self.index == other.index
        return same_place and (self._stored is other._stored or self._stored == other._stored)

    def __hash__(self) -> int:
        return hash((id(self._doc), self.index))

    def __repr__(self) -> str:
        return f"{self.main}: {self.mentions}"


class _UnlistedSpeaker(Cluster):
    """A speaker who is not among the Doc's clusters, and so has no `index`.

    The scheme drops what is mentioned only once, or the mentions are in another part of a stream.
    """

    def __init__(self, doc: Doc, clusters: ClusterIndex, stored: StoredCluster) -> None:
        self._doc, self._clusters, self._stored = doc, clusters, stored
        self.index = None  # type: ignore[assignment]

    @property
    def mentions(self) -> list[Span]:
        return [self._span(start, end) for start, end in self._stored.spans]

    @property
    def main(self) -> Span:
        if not self._stored.spans:
            raise CorefError(f"{self.name} is not mentioned in this part. Use `name` and `id`.")
        return self.mentions[0]

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"{self.name}: {self.mentions}"


@dataclass(frozen=True)
class Quotation:
    """Words in quotation marks, or after a dash. A quoted title or term has no speaker."""

    span: Span
    speaker: Cluster | None
    probability: float | None  # that this is the speaker


class CorefView:
    """The clusters that a Doc holds under a prefix, as they are when the view is made."""

    def __init__(self, doc: Doc, prefix: str = DEFAULT_PREFIX) -> None:
        self._doc = doc
        self._prefix = prefix
        self._snapshot = read_index(doc, prefix)

    def _index(self, part: Token | Span | None = None) -> ClusterIndex:
        if not self._snapshot.fits(self._doc, part):
            self._snapshot = read_index(self._doc, self._prefix)
        return self._snapshot

    @property
    def clusters(self) -> list[Cluster]:
        """In the order of their keys, which for predictions is that of their first mentions."""
        index = self._index()
        return [Cluster(self._doc, index, number) for number in range(len(index.clusters))]

    @property
    def quotations(self) -> list[Quotation]:
        """In text order. Each part of a speech that a tag or a paragraph break divides is one."""
        doc, index, found = self._doc, self._index(), []
        for stored in get_quotations(doc, self._prefix):
            speaker: Cluster | None = None
            if isinstance(stored.speaker, int):
                speaker = Cluster(doc, index, stored.speaker)
            elif stored.speaker:
                speaker = _UnlistedSpeaker(doc, index, stored.speaker)
            found.append(Quotation(doc[slice(*stored.span)], speaker, stored.probability))
        return found

    def cluster_of(self, item: Token | Span) -> Cluster | None:
        """The cluster of a token's innermost mention, or of the mention that a span stands for.

        A span need not match exactly. It is enough that it has the mention's head word.
        """
        self._check(item, "cluster_of", (Token, Span))
        index = self._index(item)
        number = index.find(item)
        if number is not None and not index.is_current(self._doc, number):
            index = self._index()
            number = index.find(item)
        return None if number is None else Cluster(self._doc, index, number)

    def context(self, span: Span) -> list[Cluster]:
        """The clusters that a chunk refers to, by pronoun or description, and does not name.

        They come in the order in which it first refers to them. Each has a name or a description
        elsewhere in the Doc that says more than any of its mentions in the chunk.
        """
        self._check(span, "context", (Span,))
        index = self._index(span)
        return [Cluster(self._doc, index, number) for number in find_unnamed(span, index)]

    def resolve(
        self,
        span: Span | None = None,
        *,
        descriptions: bool = False,
        first_in_sentence: bool = False,
        first_per_entity: bool = False,
        min_probability: float = MIN_PROBABILITY,
        brackets: bool = False,
        speakers: bool = False,
    ) -> Resolution:
        """The text with its third-person pronouns replaced by what they refer to.

        span: rewrite only this sentence or chunk, by the clusters of the whole Doc
        descriptions: also replace descriptions such as "the company", where there is a name
        first_in_sentence: replace only the first pronoun in each sentence
        first_per_entity: replace only each entity's first pronoun in each sentence
        min_probability: make only edits that are this likely to be right. 0 makes them all
        brackets: keep each mention and add the name after it, which works in any language
        speakers: also replace "I" and "you" by the names of the speakers
        """
        from spacy_coref.rewriting.rewriter import rewrite

        if span is not None:
            self._check(span, "resolve", (Span,))
        options = Options(
            descriptions, first_in_sentence, first_per_entity, min_probability, brackets, speakers
        )
        index = self._index(span)
        return rewrite(self._doc if span is None else span, index, options)

    def to_json(self) -> dict[str, Any]:
        """Plain data, with half-open character offsets into `text`."""
        clusters = self.clusters
        return {
            "version": JSON_VERSION,
            "text": self._doc.text,
            "clusters": [[_offsets(mention) for mention in cluster] for cluster in clusters],
            "entities": [
                {
                    **({} if cluster.id is None else {"id": cluster.id}),
                    "name": cluster.name,
                    "type": cluster.type,
                    "pronouns": cluster.pronouns,
                    "main": _offsets(cluster.main),
                    "mentions": [mention.text for mention in cluster],
                    "antecedents": [link and link.antecedent for link in cluster._links],
                    "probabilities": cluster.probabilities,
                    "parts": [part.index for part in cluster.parts],
                }
                for cluster in clusters
            ],
            "quotations": [_quotation_json(quotation) for quotation in self.quotations],
        }

    def _check(self, item: Token | Span, method: str, types: tuple[type, ...]) -> None:
        if not isinstance(item, types):
            expected = " or a ".join(kind.__name__ for kind in types)
            raise CorefError(
                f"{method}() takes a {expected}, not {type(item).__name__}. "
                "For character offsets, pass doc.char_span(start, end, alignment_mode='expand')."
            )
        if item.doc is not self._doc:
            raise CorefError(f"{method}() was given part of another Doc. Use that Doc's own view.")

    def __repr__(self) -> str:
        return f"CorefView({self.clusters})"

    def _repr_html_(self) -> str:
        from spacy_coref.display import render_html

        return render_html(self._doc, prefix=self._prefix, fragment=True)


class _LiveView(CorefView):
    """The view behind `doc._.coref`. It costs nothing to make, and follows the groups."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._prefix = DEFAULT_PREFIX

    def _index(self, part: Token | Span | None = None) -> ClusterIndex:
        return recall_index(self._doc, self._prefix, part)


def _offsets(span: Span) -> list[int]:
    return [span.start_char, span.end_char]


def _quotation_json(quotation: Quotation) -> dict[str, Any]:
    speaker = quotation.speaker
    return {
        "span": _offsets(quotation.span),
        "speaker": speaker and speaker.index,
        **({"id": speaker.id} if speaker and speaker.id is not None else {}),
        "name": speaker and speaker.name,
        "probability": quotation.probability,
    }


def register_extensions() -> None:
    """Make `doc._.coref` available. Calling it again does no harm."""
    Doc.set_extension("coref", getter=_LiveView, force=True)
