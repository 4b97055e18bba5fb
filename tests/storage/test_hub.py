"""The first download, against a small hub on this machine."""

import hashlib
import json
import os
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import spacy
import torch
from huggingface_hub import constants, hf_hub_download
from safetensors.torch import load_file

from spacy_coref.document import CorefError
from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.storage.hub import load_base

NAME, COMMIT = "tests/tiny", "a" * 40
PINNED = f"{NAME}@{COMMIT}"
DOC = spacy.blank("en")("Omar rang his sister.")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append(name)
        if hub.down:
            return
        if self.path.startswith("/api/"):
            siblings = [{"rfilename": file} for file in hub.files]
            body = json.dumps({"id": NAME, "sha": COMMIT, "siblings": siblings}).encode()
        else:
            body = hub.files[name]
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(b"" if name == hub.cut else body)

    do_HEAD = do_GET

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(tiny_encoder, tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files = {path.name: path.read_bytes() for path in Path(tiny_encoder).iterdir()}
    server.files |= {"README.md": b"", "tf_model.h5": b"", "onnx/tokenizer.json": b""}
    server.requests, server.cut, server.down = [], None, False
    server.address = f"127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    url = f"http://{server.address}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    huggingface_hub.close_session()  # a client reads the proxy settings as it is made
    yield server
    huggingface_hub.close_session()
    server.shutdown()
    server.server_close()


def vectors(source):
    encoder = build_encoder(source)
    load_base(encoder, None)
    encoder.precision = "fp32"
    return encoder.predict([DOC])[0]


@pytest.fixture(scope="module")
def is_whole(tiny_encoder):
    expected = vectors(tiny_encoder)
    return lambda source: np.array_equal(vectors(source), expected)


def test_only_what_is_needed_is_fetched_and_a_pinned_encoder_never_again(hub, is_whole, tmp_path):
    assert is_whole(PINNED)
    assert hub.requests[-1] == "model.safetensors"
    assert not {"README.md", "tf_model.h5"} & set(hub.requests)
    # These record the files that a repository lacks, and are lost when a cache is copied.
    assert not list(tmp_path.rglob(".no_exist"))
    hub.requests.clear()
    assert is_whole(PINNED)
    assert hub.requests == []


def test_an_unpinned_encoder_comes_from_the_cache_when_the_hub_is_down(hub, is_whole):
    assert is_whole(NAME)
    hub.down = True
    hub.requests.clear()
    assert is_whole(NAME)
    assert len(hub.requests) == 1


def test_weights_in_the_older_format_are_taken_where_there_are_no_others(
    hub, is_whole, tiny_encoder, tmp_path
):
    torch.save(load_file(f"{tiny_encoder}/model.safetensors"), tmp_path / "weights")
    hub.files["pytorch_model.bin"] = (tmp_path / "weights").read_bytes()
    del hub.files["model.safetensors"]
    assert is_whole(PINNED)


@pytest.mark.parametrize("name", [COMMIT, "config.json", "tokenizer.json", "model.safetensors"])
def test_a_cut_connection_is_reported_and_the_next_try_recovers(hub, is_whole, name):
    hub.cut = name
    with pytest.raises(CorefError, match=r"Cannot download .*tests/tiny.*encoder_path"):
        vectors(PINNED)
    hub.cut = None
    assert is_whole(PINNED)


@pytest.mark.parametrize("more", ["", "tokenizer_config.json", "tokenizer_config.json vocab.json"])
def test_a_cache_with_weights_and_no_whole_tokenizer_is_completed(hub, is_whole, more):
    for name in ["config.json", "model.safetensors", *more.split()]:
        hf_hub_download(NAME, name, revision=COMMIT)
    hub.requests.clear()
    assert is_whole(PINNED)
    assert "tokenizer.json" in hub.requests
    assert "model.safetensors" not in hub.requests


def test_a_damaged_cache_names_the_folder_to_delete(hub, is_whole, tmp_path):
    Path(hf_hub_download(NAME, "model.safetensors", revision=COMMIT)).write_bytes(b"damaged")
    with pytest.raises(CorefError, match=r"delete \S*models--tests--tiny to download"):
        vectors(PINNED)
    shutil.rmtree(tmp_path / "models--tests--tiny")
    assert is_whole(PINNED)


@pytest.mark.parametrize(
    ("scheme", "cause"), [("http", "407"), ("socks5", "(?i:socks)"), ("socks4", "scheme")]
)
def test_a_proxy_that_fails_is_reported_and_a_full_cache_needs_none(
    hub, is_whole, monkeypatch, scheme, cause
):
    assert is_whole(PINNED)
    monkeypatch.setattr(constants, "ENDPOINT", f"https://{hub.address}")
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{hub.address}")
    monkeypatch.setitem(sys.modules, "socksio", None)
    huggingface_hub.close_session()
    assert is_whole(PINNED)
    with pytest.raises(CorefError, match=f"Cannot download .*proxy.*{cause}"):
        vectors(f"tests/other@{COMMIT}")


def test_a_mistyped_folder_is_not_sent_to_the_hub(hub, tmp_path):
    with pytest.raises(CorefError, match="missing or damaged"):
        vectors(str(tmp_path / "gone"))
    with pytest.raises(CorefError, match="Check the name"):
        vectors("../models/gone")
    assert hub.requests == []
