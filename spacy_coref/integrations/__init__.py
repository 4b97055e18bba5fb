"""`CorefSplitter` for LangChain, LlamaIndex and Haystack. Each module needs its framework."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around a framework's imports."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f"Install spacy-neural-coref with [{name}] added."
        raise ModuleNotFoundError(f"{error}. {remedy}", name=error.name) from error
