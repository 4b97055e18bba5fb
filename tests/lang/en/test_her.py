import re
from pathlib import Path

import pytest

from spacy_coref.rewriting import is_possessive_her

GUM = Path(__file__).resolve().parents[4] / "shared" / "corpora" / "gum"

POSSESSIVE = [
    "I sold her heron",
    "I sold her \n heron",
    "We met her family",
    "We met her in - laws",
    'We met her " friend " there',
    "I saw her badly painted boat",
    "I fell on her back",
    "He gave her book to Omar",
    "She did it of her own accord",
    "Her kindly aunt came",
    "It was her last day",
    "I read her will .",
    "She rowed with all her might and won",
    "Each took her or his seat",
    "I met her two sons",
    "I read her Monday column",
    "He wrote of her life and her times",
]
OBJECT = [
    "I paid her",
    "I paid her .",
    "I paid her yesterday",
    "I gave her the keys",
    "I gave her flowers",
    "I thanked her warmly .",
    "We let her drive",
    "It made her happy",
    "We drove her home",
    "They called her Ines",
    "I saw her last week",
    "I saw her last Friday",
    "I met her Monday .",
    "I saw her two days ago",
    "I met her several times",
    "I rang her 3 times",
    "I met her and her son",
    "Ask him or her questions",
    "I found her locked in",
    "What I told her might be true",
    "Those who know her will have heard",
    "It gave her comfort to row",
]


@pytest.mark.parametrize("text", POSSESSIVE + OBJECT)
def test_her(text):
    words = text.split(" ")
    position = [word.lower() for word in words].index("her")
    assert is_possessive_her(words, position) == (text in POSSESSIVE)


@pytest.mark.skipif(not GUM.exists(), reason="GUM is not in ../shared/corpora")
def test_accuracy_on_gum():
    right = []
    for section in (GUM / "splits.md").read_text(encoding="utf-8").split("## "):
        if not section.startswith(("train", "dev")):
            continue
        for name in re.findall(r"GUM_(?!reddit)\w+", section):
            text = (GUM / "dep" / f"{name}.conllu").read_text(encoding="utf-8")
            rows = re.findall(r"^\d+\t(.*?)\t.*?\t.*?\t(.*?)\t", text, re.MULTILINE)
            words = [word for word, _ in rows]
            for position, (word, tag) in enumerate(rows):
                if word.lower() == "her":
                    right.append(is_possessive_her(words, position) == (tag == "PRP$"))
    print(f"{sum(right)} of {len(right)}")
    assert len(right) == 326
    assert sum(right) / len(right) >= 0.95
