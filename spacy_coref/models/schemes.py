"""The annotation schemes that a model has learnt."""

from dataclasses import asdict, dataclass, field
from typing import Any

from spacy_coref.document import DEFAULT_SCHEME, CorefError


@dataclass
class Scheme:
    name: str
    row: int  # in the model's tables
    singletons: bool = False
    parts: bool = False  # whether it marks split antecedents
    # The slope and intercept that turn a link's log-odds into calibrated ones.
    calibration: tuple[float, float] = (1.0, 0.0)
    # False in models that were made for the decoder's rule for rare names, and in their offspring.
    knows_names: bool = False


@dataclass
class Schemes:
    known: dict[str, Scheme] = field(default_factory=dict)
    default: str = DEFAULT_SCHEME

    def get(self, name: str | None) -> Scheme:
        # The default setting must also serve a model that has only schemes of its own.
        if name is None or (name == DEFAULT_SCHEME and name not in self.known):
            name = self.default
        if name not in self.known:
            valid = ", ".join(sorted(self.known))
            raise CorefError(f"Unknown scheme {name!r}. This model has: {valid}.")
        return self.known[name]

    def nearest(self, *, singletons: bool) -> Scheme | None:
        """The one that stands in for a new scheme, and that training starts it from."""
        alike = [scheme for scheme in self.known.values() if scheme.singletons == singletons]
        # The model's own comes first, and then a general one before one for a field, as `craft` is.
        return min(
            alike or self.known.values(),
            key=lambda s: (s.name != self.default, s.name not in (DEFAULT_SCHEME, "gum"), s.name),
            default=None,
        )

    def add(self, name: str, *, limit: int) -> Scheme:
        if len(self.known) == limit:
            raise CorefError(
                f"The scheme {name!r} is one more than the {limit} that the model has room for. "
                "Reuse a known scheme, or train a new model with a higher max_schemes."
            )
        knows_names = all(scheme.knows_names for scheme in self.known.values())
        self.known[name] = Scheme(name, row=len(self.known), knows_names=knows_names)
        return self.known[name]

    def to_dict(self) -> dict[str, Any]:
        return {"default_scheme": self.default, "schemes": [asdict(s) for s in self.known.values()]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Schemes":
        entries = (
            entry | {"calibration": tuple(entry["calibration"])} for entry in data["schemes"]
        )
        return cls({entry["name"]: Scheme(**entry) for entry in entries}, data["default_scheme"])
