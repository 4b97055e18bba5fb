"""What the documents of a corpus show of their annotation schemes."""

from collections import Counter
from collections.abc import Iterable

from spacy_coref.document import CorefError, Document

# Fewer singletons than this share of a scheme's clusters are slips of annotation.
_SINGLETON_SHARE = 0.02


def check_scheme(scheme: str | None) -> None:
    if scheme is not None and scheme.split() != [scheme]:
        raise CorefError(f"The scheme {scheme!r} is not one word. Use a name such as my_corpus.")


def singleton_schemes(documents: Iterable[Document]) -> set[str | None]:
    """Those that mark an entity even if it is mentioned only once."""
    clusters: Counter[str | None] = Counter()
    singletons: Counter[str | None] = Counter()
    for document in (document for document in documents if not document.partial):
        clusters[document.scheme] += len(document.clusters)
        singletons[document.scheme] += sum(len(c.mentions) == 1 for c in document.clusters)
    return {name for name, n in clusters.items() if singletons[name] > _SINGLETON_SHARE * n}
