"""Wrote `files.zip`. It needs release 0.1.0 (commit 918966d), and runs in an empty folder.

The files stand for what users have stored, so they are never written again by a later release.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import spacy
import torch
from spacy.util import load_config
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

import spacy_coref
from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.nn.part_scorer import PartScorer
from spacy_coref.training.run import train

CORPUS = """\
# kind: test scheme: ontonotes
[Ines|1] sold [the van|2]. [She|1] missed [it|2].
[Omar|1] rang [[his|1] sister|2]. [She|2] thanked [him|1].
[The rowers|1] lost an oar, but [they|1] won.
# kind: test scheme: things
[A gull|1] took [the bread|2]. [It|1] flew to [the pier|3].
"""
TEXTS = ["Ines sold the van. She missed it.", "Omar rang his sister. She thanked him."]
MODEL = "components.neural_coref.model"

Path("corpus.txt").write_text(CORPUS)
documents = [replace(document, partial=False) for document in read_brackets(Path("corpus.txt"))]
Path("corpus.txt").unlink()
documents[0] = replace(documents[0], speakers=("Omar",) * len(documents[0].words))
write_docbin(documents, "corpus.spacy")

pieces = ByteLevelBPETokenizer()
special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
pieces.train_from_iterator([" ".join(d.words) for d in documents], 999, 1, False, special)
Path("pieces").mkdir()
pieces.save_model("pieces")
tokenizer = RobertaTokenizer.from_pretrained("pieces", model_max_length=32)
shutil.rmtree("pieces")
tokenizer.save_pretrained("encoder")
torch.manual_seed(0)
sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
RobertaModel(
    RobertaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=2, max_position_embeddings=34, **sizes
    )
).save_pretrained("encoder")

config = load_config(
    Path(spacy_coref.__file__).parents[1] / "configs/base.cfg",
    overrides={
        "paths.train": "corpus.spacy",
        "paths.dev": "corpus.spacy",
        "training.max_steps": 150,
        "training.batcher.words": 30,
        "training.optimizer.learn_rate.rate": 0.01,
        f"{MODEL}.encoder.name": "encoder",
        f"{MODEL}.encoder.adapter_rank": 2,
        f"{MODEL}.head.mentions_per_token": 0.6,
        f"{MODEL}.head.dropout": 0.0,
        **{f"{MODEL}.head.{part}_width": 16 for part in ("mention_scorer", "mention")},
        f"{MODEL}.head.fine_scorer_width": 8,
    },
)
config["components"]["neural_coref"]["precision"] = "fp32"
del config["corpora"]["train"]["augmenter"]
# This scorer has a fixed size and nothing to learn here. As zeros, it takes no room in the archive.
make_part_scorer = PartScorer.__init__


def make_blank(scorer, **sizes):
    make_part_scorer(scorer, **sizes)
    for weight in scorer.parameters():
        weight.data.zero_()


PartScorer.__init__ = make_blank
run = train(config, Path("finished"), checkpoint_every=146)
next(run)
shutil.copytree("finished", "stopped")
list(run)
Path("finished/checkpoint.safetensors").unlink()

compact = spacy.blank("en")
compact.add_pipe("neural_coref", config={"pretrained": "finished/compact", "precision": "fp32"})
results = {
    name: [doc._.coref.to_json() for doc in nlp.pipe(TEXTS)]
    for name, nlp in {"pipeline": spacy.load("finished/model"), "compact": compact}.items()
}
results["corpus"] = [
    {
        **{key: getattr(document, key) for key in ("name", "genre", "scheme", "words", "speakers")},
        "clusters": [[(m.start, int(m.end)) for m in c.mentions] for c in document.clusters],
    }
    for document in read_docbin("corpus.spacy")
]
Path("results.json").write_text(json.dumps(results) + "\n")
shutil.make_archive(str(Path(__file__).with_name("files")), "zip")
