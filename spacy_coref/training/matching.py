"""Labels whose mentions end in other places than ours, moved onto the spans that a model finds."""

from collections import defaultdict
from dataclasses import replace

from spacy_coref.document import Cluster, Document, Mention


def match_by_head(labelled: Document, predicted: Document) -> Document:
    """Each mention becomes the shortest predicted one that starts with it and holds its head.

    So "the mayor" becomes "the mayor of Lyon". The clusters stay those of the labels. A mention
    with no match, or with the same match as another, is left unjudged.
    """
    ends = defaultdict(list)
    for mention in sorted(m for cluster in predicted.clusters for m in cluster.mentions):
        ends[mention.start].append(mention.end)
    claims = defaultdict(list)
    for cluster in labelled.clusters:
        for mention in cluster.mentions:
            head = mention.end - 1 if mention.head is None else mention.head
            if end := next((end for end in ends[mention.start] if end > head), None):
                claims[Mention(mention.start, end)].append(cluster.id)
    members = defaultdict(list)
    for mention, (id_, *rivals) in sorted(claims.items()):
        if not rivals:
            members[id_].append(mention)
    clusters = tuple(Cluster(id_, tuple(mentions)) for id_, mentions in members.items())
    return replace(labelled, clusters=clusters, partial=True)
