"""Mounts the command line as `spacy coref`. spaCy imports this through an entry point."""

from spacy.cli import app as spacy_app

from spacy_coref.cli import app

spacy_app.add_typer(app, name="coref")
