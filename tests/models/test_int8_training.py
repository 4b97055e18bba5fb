import pytest
import spacy
import torch
from thinc.api import Adam
from torch.nn import functional

from spacy_coref.models.encoder import adapters, int8_training
from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.runtime import processor
from spacy_coref.runtime.sample import sample_pieces


@pytest.fixture(autouse=True)
def _anywhere(monkeypatch):
    """Uncompiled and on any processor, which is slower but gives the same sums."""
    monkeypatch.setattr(processor, "has_int8_products", lambda: True)
    with torch.compiler.set_stance("force_eager"):
        yield


@pytest.fixture(params=[0.0, 0.5])
def adapted(tiny_encoder, request):
    """A transformer whose adapters are not zero, its weights that train, and wordpieces."""
    torch.manual_seed(0)
    encoder = build_encoder(tiny_encoder, adapter_rank=4, frozen_share=request.param).initialize()
    weights = list(encoder.backbone.trainable().values())
    for name, weight in encoder.transformer.transformer.named_parameters():
        if weight.requires_grad or name.endswith("bias"):
            weight.data.normal_(std=0.1)
    sample = sample_pieces(encoder.transformer.tokenizer, max_pieces=64)
    return encoder.transformer.transformer, weights, sample


def test_the_vectors_and_every_gradient_are_those_of_fp32(adapted):
    transformer, weights, sample = adapted
    ids, target = sample[:, :24], torch.randn(2, 24, 32)

    def passes(copy, *, in_bf16):
        with torch.autocast("cpu", torch.bfloat16, enabled=in_bf16):
            vectors = copy.eval()(input_ids=ids).last_hidden_state.float()
        return vectors, torch.autograd.grad((vectors * target).sum(), weights)

    exact, gradients = passes(adapters.training_copy(transformer, torch.float32), in_bf16=False)
    rough, rounded = passes(int8_training.int8_training_copy(transformer, sample), in_bf16=True)
    torch.testing.assert_close(rough, exact, atol=0.03, rtol=0)
    for own, expected in zip(rounded, gradients, strict=True):
        assert (own - expected).norm() < 0.1 * expected.norm()


@pytest.mark.parametrize("offset", [0.0, 50.0])
def test_a_product_is_close_for_rows_of_any_size_and_for_rows_of_zeros(offset):
    torch.manual_seed(0)
    weight, bias = torch.randn(16, 64), torch.zeros(16)
    x = (torch.randn(4, 64) + offset) * torch.tensor([[1e-9], [1.0], [1e3], [0.0]])
    expected = functional.linear(x, weight)
    errors = (int8_training._Product(weight, bias, None)(x) - expected).norm(dim=1)
    assert (errors <= 0.02 * expected.norm(dim=1)).all()


def test_one_huge_channel_does_not_drown_the_rest():
    torch.manual_seed(0)
    weight, bias, x = torch.randn(16, 64), torch.randn(16), torch.randn(40, 64)
    x[:, 0], weight[:, 0] = 200 + 40 * x[:, 0], 0.02 * weight[:, 0]
    product = int8_training._Product(weight, bias, torch.stack(x.aminmax(dim=0)))
    expected = functional.linear(x, weight, bias)
    assert (product(x) - expected).norm() < 0.03 * expected.norm()


def test_the_compiled_product_is_the_uncompiled_one():
    torch.manual_seed(0)
    product, x = (
        int8_training._Product(torch.randn(16, 32), torch.randn(16), None),
        torch.randn(8, 32),
    )
    expected = product(x)
    with torch.compiler.set_stance("default"):
        if not int8_training.can_compile():
            pytest.skip("there is no C++ compiler")
        torch.testing.assert_close(product(x), expected, atol=0.05, rtol=0.01)


def test_the_rounding_does_not_depend_on_the_adapters_so_that_a_run_can_resume(adapted):
    transformer, weights, sample = adapted
    early = int8_training.int8_training_copy(transformer, sample).eval()
    for weight in weights:
        weight.data *= 3
    late = int8_training.int8_training_copy(transformer, sample).eval()
    with torch.autocast("cpu", torch.bfloat16):
        assert torch.equal(early(input_ids=sample)[0], late(input_ids=sample)[0])


@pytest.mark.parametrize(
    ("asked", "precision", "used"),
    [(True, "bf16", True), (True, "fp32", False), (False, "bf16", False)],
)
@pytest.mark.filterwarnings("ignore:train_in_int8 needs")
def test_a_pipeline_learns_in_int8_only_where_it_is_asked_for_and_helps(
    make_tiny, monkeypatch, asked, precision, used
):
    made, make = [], int8_training.int8_training_copy
    monkeypatch.setattr(int8_training, "int8_training_copy", lambda *a: made.append(1) or make(*a))
    nlp, examples = make_tiny(precision=precision)
    component = nlp.get_pipe("neural_coref")
    component.initialize(lambda: examples, train_in_int8=asked)
    optimizer = Adam(0.005)
    losses = [nlp.update(examples, sgd=optimizer)["neural_coref"] for _ in range(6)]
    assert made == [1] * used
    assert losses[-1] < losses[0]
    weights = get_encoder(component.trained.model).backbone.trainable()
    assert all(weight.any() for weight in weights.values())


def test_an_encoder_that_trains_in_full_keeps_to_floats(tiny_encoder):
    encoder = build_encoder(tiny_encoder, adapter_rank=0, frozen_share=0.0).initialize()
    encoder.precision, encoder.backbone.copies.trains_in_int8 = "bf16", True
    with pytest.warns(UserWarning, match="train_in_int8 needs adapters"):
        vectors, backprop = encoder.begin_update([spacy.blank("en")("Ines sold the van.")])
    backprop(vectors)
    assert encoder.backbone.trainable()["encoder.layer.0.output.dense.weight"].grad is not None
