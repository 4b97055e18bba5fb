"""One text given in parts, such as chapters or turns, with entity ids that last."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import Identity, StoredCluster, set_clusters
from spacy_coref.annotations.prose import read_prose
from spacy_coref.annotations.prose_clusters import clusters_to_source
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.clusters import make_clusters, select_clusters
from spacy_coref.decoding.entity import Entity
from spacy_coref.document import CorefError
from spacy_coref.models.span_ranker import listens
from spacy_coref.pipeline.long.reader import Reader
from spacy_coref.text.names import Name


@dataclass
class _Id:
    number: int
    uses: WeakKeyDictionary[Entity, int] = field(default_factory=WeakKeyDictionary)

    @property
    def owner(self) -> Entity:
        """The form of a name that keeps the id, however names are regrouped."""
        return max(self.uses, key=lambda entity: self.uses[entity] * _weight(entity.name))


def _weight(name: Name | None) -> int:
    """A bare "Vane" has less claim than "Mr. Vane", as it may turn out to be his wife."""
    return 3 if name and (name.rank or len(name.words) > 1) else 1


class Stream:
    """Call it on each part in turn. It keeps no Doc, and its memory is bounded."""

    def __init__(self, reader: Reader) -> None:
        if listens(reader.model):
            raise CorefError("A model that listens to a shared transformer cannot stream.")
        self._reader = reader
        self._numbers = itertools.count(1)
        self._ids: WeakKeyDictionary[Entity, list[_Id]] = WeakKeyDictionary()

    def __call__(self, doc: Doc) -> Doc:
        """Set the clusters of the next part. Each has the id and the name of its entity."""
        if not isinstance(doc, Doc):
            raise CorefError(f"A stream takes a Doc, not {type(doc).__name__}. Use nlp.make_doc.")
        scheme, settings = self._reader.scheme, self._reader.settings
        prose = read_prose(doc, filter(None, [settings.mentions_key]))
        clusters = self._read(prose.doc if prose else doc)
        if prose:
            clusters = clusters_to_source(prose, clusters, singletons=scheme.singletons)
        set_clusters(doc, clusters, settings.span_cluster_prefix)
        return doc

    def _read(self, doc: Doc) -> list[StoredCluster]:
        scheme, settings = self._reader.scheme, self._reader.settings
        choices, entities = self._reader.read(doc)
        found = make_clusters(choices, calibration=scheme.calibration, threshold=settings.threshold)
        probabilities = choices.probabilities(scheme.calibration)
        sizes, counts = Counter(entity.identity for entity in entities), Counter(entities)
        forms = defaultdict(list)
        for form in self._reader.tracker.forms():
            forms[form.entity.identity].append(form)

        def group_of(first: int) -> list[Entity]:
            entity = entities[first].identity
            return [form.entity for form in forms[entity]] or [entity]

        keeps_id, stands_alone = {}, choices.stands_alone & scheme.singletons
        for first in found:
            # The threshold may have cut an entity in pieces. Only the first can keep its id.
            n_here = sizes.pop(entities[first].identity, 0)
            is_old = 0 < n_here < sum(member.size for member in group_of(first))
            keeps_id[first] = probabilities[first] >= settings.threshold if is_old else n_here > 0
            stands_alone[first] |= is_old and keeps_id[first]

        clusters = []
        for first, cluster in select_clusters(found, stands_alone).items():
            entity = entities[first].identity
            identity = (
                Identity(self._id_of(group_of(first), counts), _label(entity, forms[entity]))
                if keeps_id[first]
                else Identity(next(self._numbers), doc[slice(*cluster.spans[0])].text)
            )
            clusters.append(replace(cluster, identity=identity))
        return clusters

    def _id_of(self, group: list[Entity], counts: Counter[Entity]) -> int:
        """Where two forms of a name had ids before they were joined, the more used one goes on."""
        ids = [id_ for member in group for id_ in self._ids.get(member, ()) if id_.owner is member]
        chosen = max(ids, key=lambda id_: sum(id_.uses.values()), default=None)
        chosen = chosen or _Id(next(self._numbers))
        for member in filter(counts.get, group):
            if member not in chosen.uses:
                self._ids.setdefault(member, []).append(chosen)
            chosen.uses[member] = chosen.uses.get(member, 0) + counts[member]
        return chosen.number


def _label(leader: Entity, forms: list[Form]) -> str:
    """Its most used name, if it has one."""
    named = [form for form in forms if form.name.words]
    return max(named, key=lambda form: form.uses).entity.label if named else leader.label
