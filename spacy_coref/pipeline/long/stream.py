"""One text given in parts, such as chapters or turns, with entity ids that last."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import Identity, StoredCluster
from spacy_coref.annotations.prose import read_prose
from spacy_coref.annotations.prose_clusters import prediction_to_source
from spacy_coref.annotations.quotations import Prediction, set_prediction
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.clusters import make_clusters, select_clusters
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.snapshot import EntityTable, State
from spacy_coref.decoding.speakers import attribute
from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged
from spacy_coref.models.memories import fingerprint, memory_from_tensors, memory_to_tensors
from spacy_coref.models.span_ranker import listens
from spacy_coref.pipeline.long.reader import Reader
from spacy_coref.pipeline.long.segments import Segment
from spacy_coref.storage.streams import pack_stream, unpack_stream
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
        self._n_ids = 0
        self._ids: WeakKeyDictionary[Entity, list[_Id]] = WeakKeyDictionary()

    def __call__(self, doc: Doc) -> Doc:
        """Set the clusters of the next part. Each has the id and the name of its entity."""
        if not isinstance(doc, Doc):
            raise CorefError(f"A stream takes a Doc, not {type(doc).__name__}. Use nlp.make_doc.")
        scheme, settings = self._reader.scheme, self._reader.settings
        prose = read_prose(doc, filter(None, [settings.mentions_key]))
        clusters = self._read(prose.doc if prose else doc)
        if prose:
            clusters = prediction_to_source(prose, clusters, singletons=scheme.singletons)
        set_prediction(doc, clusters, settings.span_cluster_prefix)
        return doc

    def to_bytes(self) -> bytes:
        """All that it knows of the parts so far, without the model."""
        reader, table = self._reader, EntityTable()
        ids = {id_.number: id_ for own in self._ids.values() for id_ in own}
        state = {
            "setup": self._setup(),
            "tracker": reader.tracker.to_state(table),
            "overlap": asdict(reader.overlap),
            "n_ids": self._n_ids,
            "ids": [(n, [(table.refer(e), k) for e, k in ids[n].uses.items()]) for n in ids],
            "holders": [(table.refer(e), [i.number for i in own]) for e, own in self._ids.items()],
        }
        state["entities"] = table.to_state()
        return pack_stream(state, memory_to_tensors(reader.memory))

    def from_bytes(self, data: bytes) -> Self:
        """Go on from where a saved stream stopped."""
        return self._restore(data, "The data")

    def to_disk(self, path: Path | str) -> None:
        """As one file, which replaces an earlier one only when it is whole."""
        if Path(path).is_dir():
            raise CorefError(f"{path} is a folder. Give the stream the name of a file.")
        with staged(Path(path)) as draft:
            draft.write_bytes(self.to_bytes())

    def from_disk(self, path: Path | str) -> Self:
        return self._restore(Path(path).read_bytes(), str(path))

    def _restore(self, data: bytes, source: str) -> Self:
        state, memory = unpack_stream(data, source)
        for key, own in self._setup().items():
            if state["setup"].get(key) != own:
                raise CorefError(
                    f"{source} was saved with another {key}. Use the same one, or read the text "
                    "again from its start."
                )
        table, old = EntityTable.from_state(state["entities"]), self._reader
        self._reader = reader = Reader(old.model, old.scheme, old.settings)
        reader.tracker.restore(state["tracker"], table)
        reader.memory = memory_from_tensors(memory, reader.model)
        given = [tuple(span) for span in state["overlap"]["mentions"]]
        reader.overlap = Segment(**state["overlap"] | {"mentions": given})
        ids = {
            number: _Id(number, WeakKeyDictionary({table[entity]: n for entity, n in uses}))
            for number, uses in state["ids"]
        }
        held = {table[entity]: [ids[n] for n in numbers] for entity, numbers in state["holders"]}
        self._n_ids, self._ids = state["n_ids"], WeakKeyDictionary(held)
        return self

    def _setup(self) -> State:
        """What must be the same for a saved state to make sense."""
        reader = self._reader
        return {
            "model": fingerprint(reader.model),
            "scheme": reader.scheme.name,
            "mentions_key": reader.settings.mentions_key,
            **reader.tracker.describe(),
        }

    def _next_id(self) -> int:
        self._n_ids += 1
        return self._n_ids

    def _read(self, doc: Doc) -> Prediction:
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

        # Whoever speaks needs an id, even if the scheme drops what is mentioned once.
        speaking = {voice.entity.identity for voice in choices.voices.values()}
        for first in found:
            stands_alone[first] |= entities[first].identity in speaking

        def absent(entity: Entity) -> StoredCluster:
            group = [form.entity for form in forms[entity]] or [entity]
            number = self._id_of(group, Counter([entity]))
            return StoredCluster((), identity=Identity(number, _label(entity, forms[entity])))

        clusters, listed = [], select_clusters(found, stands_alone)
        for first, cluster in listed.items():
            entity = entities[first].identity
            identity = (
                Identity(self._id_of(group_of(first), counts), _label(entity, forms[entity]))
                if keeps_id[first]
                else Identity(self._next_id(), doc[slice(*cluster.spans[0])].text)
            )
            clusters.append(replace(cluster, identity=identity))
        said = attribute(doc, choices, found, listed, threshold=settings.threshold, absent=absent)
        return Prediction(clusters, list(said))

    def _id_of(self, group: list[Entity], counts: Counter[Entity]) -> int:
        """Where two forms of a name had ids before they were joined, the more used one goes on."""
        ids = [id_ for member in group for id_ in self._ids.get(member, ()) if id_.owner is member]
        chosen = max(ids, key=lambda id_: sum(id_.uses.values()), default=None)
        chosen = chosen or _Id(self._next_id())
        for member in filter(counts.get, group):
            if member not in chosen.uses:
                self._ids.setdefault(member, []).append(chosen)
            chosen.uses[member] = chosen.uses.get(member, 0) + counts[member]
        return chosen.number


def _label(leader: Entity, forms: list[Form]) -> str:
    """Its name in the cast file, or else its most used name, if it has one."""
    if listed := next((form.name.character for form in forms if form.name.character), None):
        return listed
    named = [form for form in forms if form.name.words]
    return max(named, key=lambda form: form.uses).entity.label if named else leader.label
