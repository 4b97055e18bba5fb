"""Giving each mention an entity, passage by passage, with a bounded memory of earlier ones."""

import itertools
import math
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from spacy_coref.decoding.cast import Cast, Entity
from spacy_coref.decoding.clusters import NO_ANTECEDENT, Choices
from spacy_coref.decoding.names import Name, proper_words
from spacy_coref.decoding.passage import Passage

# The memory holds the latest mentions, and before those a sample of each important entity.
RECENT_ROWS, OLDER_ROWS = 300, 900
# The log-odds of a link that a rule made: for the same name, and for any other.
_BY_NAME, _BY_RULE = 4.0, 1.0
# Added to each probability, so that no one mention of a speech has a veto.
_DOUBT = 0.02
OPT = dict(speech=True, listener=True, entity_sum=True, tag_weight=1.0, doubt=0.02, dummy=1.0, forbid=False)


@dataclass(frozen=True)
class _Row:
    entity: Entity
    mention: int  # in the whole text
    is_pronoun: bool


class Tracker:
    """With a cast, each form of a name keeps to one entity, which long texts need."""

    def __init__(self, cast: Cast | None = None) -> None:
        self.cast = cast
        # Those of the model's memory, and then one for each mention of the passage.
        self._rows: list[_Row | None] = []
        self._numbers = itertools.count()
        self.n_mentions = self.n_tokens = 0
        # The rows of the mentions that the next passage will show again, by their spans there.
        self._pinned: dict[tuple[int, int], _Row] = {}

    def read(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        """Spans count from the start of the text, and antecedents from its first mention."""
        self._first = len(self._rows)
        self._offset = self.n_tokens - passage.n_seen
        self._rows += [self._pinned.get((start, end)) for start, end in passage.spans]
        self._is_new = passage.usable & (passage.ranking.spans[:, 0] >= passage.n_seen)
        self._names: dict[int, Name] = {}
        if self.cast:
            known = {word for name in self.cast.forms for word in name.words}
            self._names = passage.names(known | proper_words(passage.words))
            self._names = {m: n for m, n in self._names.items() if self._is_new[m]}
        self._is_new &= passage.usable
        self._places = np.where(self._is_new, self.n_mentions + np.cumsum(self._is_new) - 1, NO_ANTECEDENT)
        self._earlier_uses: dict[int, int] = {}

        turns = {min(turn.speaker + turn.listener): turn for turn in passage.turns()} if OPT['speech'] else {}
        for mention in np.flatnonzero(passage.usable).tolist():
            if turn := turns.get(mention):
                tags = [] if turn.tag is None else [turn.tag]
                speaker = self._decide(passage, tags + turn.speaker)
                if OPT['listener']:
                    self._decide(passage, turn.listener, excluded=speaker if OPT['forbid'] else None)
            self._decide(passage, [mention])
        if self.cast:
            for a, b in passage.meetings(self._names):
                self.cast.forms[a].meetings[b] += 1
                self.cast.forms[b].meetings[a] += 1
            self.cast.regroup()
        choices = self._choices(passage)
        self.n_mentions += len(choices.spans)
        self.n_tokens = self._offset + len(passage.doc)
        rows = itertools.compress(self._rows[self._first :], self._is_new)
        return choices, [row.entity for row in rows if row]

    def forget(self, passage: Passage, *, next_start: int) -> list[int]:
        """Bound the memory, and return the rows that stay."""
        self._pinned = {}
        for place, (start, end) in enumerate(passage.spans, self._first):
            if start >= next_start and (row := self._rows[place]):
                self._pinned[start - next_start, end - next_start] = row
                self._rows[place] = None
        if self.cast:
            self.cast.forget()
        rows = [(place, row) for place, row in enumerate(self._rows) if row]
        samples = {(row.entity, row.is_pronoun): place for place, row in rows[:-RECENT_ROWS]}
        for _, row in rows[-RECENT_ROWS:]:
            samples.pop((row.entity, row.is_pronoun), None)
        older = sorted(samples, key=lambda sample: -sample[0].importance)[:OLDER_ROWS]
        kept = sorted([samples[key] for key in older] + [place for place, _ in rows[-RECENT_ROWS:]])
        self._rows = [self._rows[place] for place in kept]
        return kept

    def _decide(
        self, passage: Passage, mentions: Sequence[int], *, excluded: Entity | None = None
    ) -> Entity | None:
        """Give these mentions one entity, and return it."""
        rows = [self._rows[self._first + mention] for mention in mentions]
        entity = next((row.entity for row in rows if row), None)
        waiting = [mention for mention, row in zip(mentions, rows, strict=True) if not row]
        if not waiting:
            return entity
        entity = entity or self._choose(passage, waiting, excluded)
        if self.cast and (name := self._names.get(waiting[0])):
            entity = self._named(passage, waiting[0], name, entity)
        entity = entity or Entity(next(self._numbers))
        for mention in waiting:
            word = passage.word_of(mention)
            entity.size += 1
            entity.last_seen = self._offset + passage.spans[mention][0]
            if entity.form and (gender := passage.lexicon.genders.get(word)):
                entity.form.pronouns[gender] += 1
            is_pronoun = bool(word) and passage.doc[passage.spans[mention][0]].is_stop
            is_first_name = entity.form and entity.form.uses == 1 and mention in self._names
            if is_first_name or not entity.label or not (entity.is_described or is_pronoun):
                entity.label, entity.is_described = passage.text_of(mention), not is_pronoun
            self._rows[self._first + mention] = _Row(entity, self._places[mention], is_pronoun)
        return entity

    def _weights(self, passage: Passage, mention: int) -> dict[Entity, float]:
        """An entity weighs as much as all its candidates, so one stray link counts for little."""
        weights: dict[Entity, float] = defaultdict(float)
        for candidate, weight in passage.candidates.get(mention, ()):
            if row := self._rows[candidate]:
                weights[row.entity] = weights[row.entity] + weight if OPT['entity_sum'] else max(weights[row.entity], weight)
        return weights

    def _choose(
        self, passage: Passage, mentions: Sequence[int], excluded: Entity | None
    ) -> Entity | None:
        """The entity that the mentions together find likeliest, or None for a new one."""
        support: dict[Entity | None, float] = defaultdict(float)
        strongest: dict[Entity, tuple[float, Entity]] = {}
        for mention in mentions:
            weights: dict[Entity | None, float] = defaultdict(float, {None: OPT['dummy']})
            for entity, weight in self._weights(passage, mention).items():
                identity = entity.identity
                if not excluded or identity is not excluded.identity:
                    weights[identity] += weight
                    if weight > strongest.get(identity, (0.0,))[0]:
                        strongest[identity] = weight, entity
            floor = OPT['doubt'] * sum(weights.values())
            for option, weight in weights.items():
                support[option] += math.log1p(weight / floor) * (OPT['tag_weight'] if passage.word_of(mention) not in passage.lexicon.speaker | passage.lexicon.listener else 1)
        best = max(support, key=support.__getitem__)
        return best and strongest[best][1]

    def _named(self, passage: Passage, mention: int, name: Name, chosen: Entity | None) -> Entity:
        """The name's own entity. A new name may take over the chosen one, if that has no name."""
        assert self.cast
        if name not in self.cast.entities:
            is_free = chosen and not chosen.form
            self.cast.add(name, chosen if chosen and is_free else Entity(next(self._numbers)))
        entity, form = self.cast.entities[name], self.cast.forms[name]
        weights = self._weights(passage, mention)
        weights.pop(entity, None)
        total = 1 + sum(weights.values())
        for other, weight in weights.items():
            if other.form:
                form.votes[other.form.name] = form.votes.get(other.form.name, 0) + weight / total
        if form.uses:
            self._earlier_uses[mention] = form.last_use
        form.uses += 1
        form.last_use = self._places[mention]
        return entity

    def _choices(self, passage: Passage) -> Choices:
        if not passage.spans:
            return Choices.empty()
        ranking, usable = passage.ranking, self._is_new
        table = [(r.entity.number, r.entity.identity.number, r.mention) if r else (-1,) * 3 for r in self._rows]
        entities, identities, places = np.array(table, np.int64).reshape(-1, 3).T
        own = slice(self._first, None)
        scores = np.where(identities[ranking.antecedents] >= 0, ranking.scores, -np.inf)
        agrees = identities[ranking.antecedents] == identities[own, None]
        for_it = np.where(agrees, scores, -np.inf)
        against = np.logaddexp(0, logsumexp(np.where(agrees, -np.inf, scores), axis=1))
        log_odds = logsumexp(for_it, axis=1) - against
        best = np.take_along_axis(ranking.antecedents, for_it.argmax(1)[:, None], axis=1)[:, 0]
        antecedents = np.where(np.isfinite(log_odds), places[best], NO_ANTECEDENT)
        log_odds[~np.isfinite(log_odds)] = _BY_RULE
        for mention, earlier in self._earlier_uses.items():
            antecedents[mention], log_odds[mention] = earlier, max(log_odds[mention], _BY_NAME)
        columns = ranking.spans + self._offset, identities[own], antecedents, log_odds
        return Choices(*(column[usable] for column in (*columns, ranking.mention_scores > 0)))
