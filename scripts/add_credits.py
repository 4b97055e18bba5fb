"""Give a pipeline the licence and sources of the bundled models: `add_credits.py FOLDER`."""

import sys
from pathlib import Path

from spacy_coref.training.credits import add_credits

if __name__ == "__main__":
    try:
        add_credits(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"Error: {error}. Give the folder of a saved pipeline, such as RUN/model.")
