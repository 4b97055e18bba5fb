"""The files of annotation tools. Readers give `Annotation`s, and `corpus.py` picks from them."""
