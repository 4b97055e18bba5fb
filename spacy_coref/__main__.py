from spacy_coref.cli import app

app(prog_name="python -m spacy_coref")
