"""CoNLL-2012, and the looser layouts that other corpora give that name."""
