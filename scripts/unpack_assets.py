"""Unpack the files that a workflow reads, and check them: `unpack_assets.py CORPORA NAME...`.

A corpus that is already a folder is used as it is.
"""

import hashlib
import re
import sys
import zipfile
from pathlib import Path

from spacy_coref.formats.staging import staged

# Of CRAFT's training and dev articles, those that are under CC BY or in the public domain.
CRAFT_ARTICLES = """
14737183 15314655 15314659 15320950 15328533 15492776 15550985 15588329 15630473 15676071 15760270
15819996 15836427 15921521 15938754 16098226 16103912 16109169 16110338 16121255 16121256 16216087
16279840 16362077 16433929 16462940 16504174 16507151 16539743 16579849 16628246 16670015 16700629
17002498 17020410 17022820 17069463 17078885 17083276 17194222 17244351 17425782 17447844 17590087
17608565 17696610
""".split()
# Its checksum is not known: en_coref_base learnt from a copy that was rebuilt from TNE's pages.
_UNCHECKED = "data/train-v1.1.jsonl.gz"

# For each corpus: the files that are read, and the SHA-256 of their paths and contents.
CORPORA = {
    "litbank": (
        r"coref/conll/\w[^/]*\.conll|"
        r"original/(11|36|45|76|84|113|120|219|345|514|1342|1400)_\w+\.txt",
        "f72039ed235343818ca6109f185cbcc2b0660cd58cf168a102f5915fe46bfff1",
    ),
    "litbank-splits": (
        r"data/litbank_tenfold_splits/0/(train|dev|test)\.ids",
        "25538883b9ca38a1825b24420b3179f2898978282d043167cca1bdfb87ff829c",
    ),
    "gum": (
        r"splits\.md|(dep|coref/ontogum/conllu)/GUM_(?!reddit)\w+\.conllu",
        "9c536964f23e9709da62c480b72b9619045942cf305bc5e964af5a1c4ee0a3cd",
    ),
    "gap": (
        r"gap-(development|validation)\.tsv",
        "33791a967be18314fe77c3e0493b89bad2587a4c29c9170f4b01c12a6e44ce05",
    ),
    "tne": (
        r"data/(train|dev|test_unlabeled)-v1\.1\.jsonl\.gz",
        "36bc90aac9b4a86a526505e8bc8ee958cd02d1046418c5d58a66d3b704729c0a",
    ),
    "craft": (
        r"articles/ids/craft-ids-(train|dev)\.txt|(articles/txt|coreference-annotation/knowtator-2)"
        rf"/({'|'.join(CRAFT_ARTICLES)})\.(txt|xml)",
        "fcb3faffe7b6bfc6e538f091816bd158165afedffab569e1d53ca98d9b852b3d",
    ),
    "winogrande": (
        r"data/(train_l|dev)\.jsonl",
        "f143159c7d79d360840650cd35518e0b50c5b15a018637bf82d8070a61e54696",
    ),
    "raw/re-docred": (
        r"data/(dev|test)_revised\.json",
        "a8668597952c126730a7dc499b2f873030534b4ebe1889d27f294f9ea94997ff",
    ),
    "raw/qmsum": (
        r"data/ALL/jsonl/val\.jsonl",
        "5784042dd820826e2ca89476c24931b3286f1cbb1e2598d98dc1c5d9ca5d7a77",
    ),
    "winobias": (
        r"WinoBias/wino/data/(pro|anti)_stereotyped_type[12]\.txt\.dev",
        "467c6e26b86f32bef7ae11dd02b42d3d96fa4b10e70910facf29e0d71cfbd7b6",
    ),
    "openboek": (
        r"coref/\w+\.conll",
        "5f3572735f814745a3847608ce9fa5f0b25274752075f726730f2c707064cd9d",
    ),
    "fr-litbank": (
        r"brat/coref/(Bouvard\w+|De_la\w+|Jean-Christophe-1|Le_\w+|Madame\w+|Pauline|Rosalie\w+"
        r"|Mademoiselle\w+-[13])\.(ann|txt)",
        "27eb6c00bbf5e7cdbbfb28c81271055814f4cb2a6ec7ee3d2cb1ba1db0c4b2e7",
    ),
    # Only copies of parts of these were used, so their checksums are not known.
    "raw/site-policy": (r"Policies/[\w-]+/[\w.-]+\.md", None),
    "narc": (r"data/v1\.0/annotation_bokmaal/[\w~-]+\.(ann|txt)", None),
    "gerdracor": (r"conll/part/\w[^/]*\.conll", None),
    "corefud-samples": (r"data/[\w-]+/(es_ancora|ru_rucor)-corefud-dev\.conllu", None),
}


def read_archive(path: Path, wanted: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        # GitHub puts everything in one folder, named after the version.
        names = {name.partition("/")[2]: name for name in archive.namelist()}
        return {key: archive.read(name) for key, name in names.items() if re.fullmatch(wanted, key)}


def digest(files: dict[str, bytes]) -> str:
    total = hashlib.sha256()
    for name in sorted(files.keys() - {_UNCHECKED}):
        total.update(name.encode() + hashlib.sha256(files[name]).digest())
    return total.hexdigest()


def unpack(folder: Path, wanted: str, expected: str | None) -> None:
    archive = folder.with_name(f"{folder.name}.zip")
    remedy = "`spacy project assets` downloads it, and --vars.corpora names a local copy."
    try:
        files = read_archive(archive, wanted)
    except (OSError, zipfile.BadZipFile) as error:
        sys.exit(f"There is no {folder}, and {archive} cannot be read ({error}). {remedy}")
    if not files or expected not in (None, digest(files)):
        sys.exit(f"{archive} is not the version that project.yml names. Delete it. {remedy}")
    with staged(folder) as draft:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)


if __name__ == "__main__":
    for corpus in sys.argv[2:]:
        if not (place := Path(sys.argv[1], corpus)).is_dir():
            unpack(place, *CORPORA[corpus])
