"""Telling a file that may not be read from a damaged one, which libraries do not."""

import os
from pathlib import Path

from spacy_coref.document import CorefError


def refuse_unreadable(*paths: Path) -> None:
    for path in paths:
        try:
            if path.is_dir():
                os.scandir(path).close()
            elif path.is_file():
                path.open("rb").close()
        except PermissionError as error:
            raise CorefError(
                f"This account has no permission to read {path}. Have its owner allow that, "
                "as `chmod -R a+rX` on the whole folder does."
            ) from error
