"""Write TNE's news as a DocBin, on a model's spans: `write_news.py CORPORA MODEL TEXTS OUTPUT`.

TEXTS is how many texts of the training split to take.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee
from pathlib import Path

import spacy
from raw_texts import tne_training_file

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.annotations.documents import to_doc, to_document
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.tne import read_tne
from spacy_coref.training.matching import match_by_head


def news(path: Path, model: str, n_texts: int) -> Iterator[Document]:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model, "scheme": "gum"})
    labelled, texts = tee(islice(read_tne(path), n_texts))
    docs = nlp.pipe(to_doc(replace(text, clusters=()), nlp.vocab) for text in texts)
    for document, doc in zip(labelled, docs, strict=True):
        yield replace(match_by_head(document, to_document(doc)), genre="tne")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    corpora, model, n_texts, output = sys.argv[1:]
    try:
        documents = list(news(tne_training_file(Path(corpora)), model, int(n_texts)))
        write_docbin(documents, output)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    n_mentions = sum(len(c.mentions) for document in documents for c in document.clusters)
    print(f"{output}: {len(documents)} documents, {n_mentions} mentions")
