"""One text given in parts, such as chapters or turns, with entity ids that last."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import Identity, set_clusters
from spacy_coref.decoding.clusters import make_clusters
from spacy_coref.decoding.entity import Entity
from spacy_coref.document import CorefError
from spacy_coref.models.ranker import listens
from spacy_coref.pipeline.reader import Reader


@dataclass
class _Id:
    number: int
    uses: int = 0


class Stream:
    """Call it on each part in turn. It keeps no Doc, and its memory is bounded."""

    def __init__(self, reader: Reader) -> None:
        if listens(reader.model):
            raise CorefError("A model that listens to a shared transformer cannot stream.")
        self._reader = reader
        self._numbers = itertools.count(1)
        # An id stays with the entity that it was first given to, however names are regrouped.
        self._ids: WeakKeyDictionary[Entity, _Id] = WeakKeyDictionary()

    def __call__(self, doc: Doc) -> Doc:
        """Set the clusters of the next part. Each has the id and the name of its entity."""
        if not isinstance(doc, Doc):
            raise CorefError(f"A stream takes a Doc, not {type(doc).__name__}. Use nlp.make_doc.")
        scheme, settings = self._reader.scheme, self._reader.settings
        choices, entities = self._reader.read(doc)
        found = make_clusters(choices, calibration=scheme.calibration, threshold=settings.threshold)
        probabilities = choices.probabilities(scheme.calibration)
        sizes = Counter(entity.identity for entity in entities)
        forms = defaultdict(list)
        for form in self._reader.cast.forms.values():
            forms[form.entity.identity].append(form.entity)

        clusters = []
        for first, cluster in found.items():
            entity = entities[first].identity
            group = forms.get(entity, [entity])
            # The threshold may have cut an entity in pieces. Only the first can keep its id.
            n_here = sizes.pop(entity, 0)
            is_old = 0 < n_here < sum(member.size for member in group)
            keeps_id = probabilities[first] >= settings.threshold if is_old else n_here > 0
            alone = scheme.singletons and choices.stands_alone[first]
            if len(cluster.spans) > 1 or alone or (is_old and keeps_id):
                identity = (
                    Identity(self._id_of(entity, group, len(cluster.spans)), entity.label)
                    if keeps_id
                    else Identity(next(self._numbers), doc[slice(*cluster.spans[0])].text)
                )
                clusters.append(replace(cluster, identity=identity))
        set_clusters(doc, clusters, settings.span_cluster_prefix)
        return doc

    def _id_of(self, leader: Entity, group: list[Entity], n_mentions: int) -> int:
        """Where two forms of a name had ids before they were joined, the more used one goes on."""
        ids = [self._ids[member] for member in group if member in self._ids]
        if not ids:
            ids = [self._ids.setdefault(leader, _Id(next(self._numbers)))]
        chosen = max(ids, key=lambda id_: id_.uses)
        chosen.uses += n_mentions
        return chosen.number
