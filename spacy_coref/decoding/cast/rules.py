"""How much evidence the cast asks for."""

from dataclasses import dataclass
from typing import NamedTuple


class Tie(NamedTuple):
    """What it takes to join two names: the model's links from one to the other."""

    share: float  # of the first name's uses
    margin: float = 0.0  # beyond that share, so that one doubtful link is too few


@dataclass(frozen=True)
class CastRules:
    # "Clara" and "Clara Vane": their words already say much.
    part: Tie = Tie(0.04)
    # A narrator's name is heard in speech and hardly ever in narration, so few links are enough.
    narrator: Tie = Tie(0.1)
    # "Miss Vane" and "Clara Vane": she may be a sister.
    family: Tie = Tie(0.2, 0.6)
    # A name and a large entity that has none, which has no other way to get one.
    nameless: Tie = Tie(0.3, 0.3)
    # Any other two, such as an alias: nothing but the model speaks for it.
    alias: Tie = Tie(0.7, 0.3)

    # A name is only spoken if at most this share of its mentions are in narration.
    max_narrated: float = 0.2
    # A name that is used this often is not joined to another such by way of a third.
    established_uses: int = 10
    # An entity of this many mentions, such as a narrator, is not named on the word of one link.
    large_size: int = 12

    # Two names meet if at most this many words part them, as in "Jane wrote to Lydia".
    meeting_distance: int = 4
    # Names that meet this often, and in this share of their uses, are two people.
    min_meetings: int = 2
    meeting_share: float = 0.02
    # A gender is certain after this many pronouns, if this share of them agree: some are wrong.
    min_pronouns: int = 5
    gender_share: float = 0.75

    # Capitals mislead, so a span with a lower mention score is left to the model.
    min_name_score: float = -2.0
    # The least log-odds of a link between two uses of a name, which the model may not both see.
    same_name_log_odds: float = 4.0
    # These two keep a stream's memory bounded: names, and the other names that each keeps count of.
    max_names: int = 2000
    max_neighbours: int = 30
