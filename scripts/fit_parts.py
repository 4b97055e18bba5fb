"""Fit a model's split antecedents and entity types: `fit_parts.py MODEL... CORPUS OUTPUT`.

Of several models, which are the phases of one run, it takes the last that has been trained.
"""

import sys
from pathlib import Path

import spacy

from spacy_coref.document import CorefError
from spacy_coref.storage.catalogue import language_of
from spacy_coref.training.corpus import make_excerpts
from spacy_coref.training.entity_types import fit_types
from spacy_coref.training.parts import fit_parts, read_examples
from spacy_coref.training.run import save_run

N_EPOCHS = 16

if __name__ == "__main__":
    *phases, corpus, output = sys.argv[1:]
    model = next((phase for phase in reversed(phases) if Path(phase).exists()), phases[0])
    if Path(output, "model").exists():
        print(f"{output} has a model already. Delete it to train another.")
        sys.exit()
    try:
        nlp = spacy.blank(language_of(model))
        component = nlp.add_pipe("neural_coref", config={"pretrained": model})
        readings = list(read_examples(component, make_excerpts(Path(corpus))(nlp)))
        fit_parts(component.trained, readings, n_epochs=N_EPOCHS, seed=0)
        fit_types(component.trained, readings)
        save_run(nlp, Path(output))
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"Saved the pipeline to {Path(output, 'model')}.")
