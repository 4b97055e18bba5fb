import pytest
import torch
from torch.nn import functional

from spacy_coref.nn import linear


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="torch has no oneDNN")
@pytest.mark.parametrize("n_rows", [0, 127, 128, 129, 700])
@pytest.mark.parametrize("bias", [False, True])
def test_onednn_gives_torchs_own_products(n_rows, bias, monkeypatch):
    monkeypatch.setattr(linear, "_PREFERS_ONEDNN", True)
    torch.manual_seed(0)
    layer, inputs = linear.Linear(48, 20, bias=bias), torch.randn(48, n_rows).T
    expected = functional.linear(inputs, layer.weight, layer.bias)
    with torch.no_grad():
        torch.testing.assert_close(layer(inputs), expected)
    assert layer(inputs).requires_grad
