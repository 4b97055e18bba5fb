"""The plot of accuracy against speed, for `speed.py`."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure


def draw(
    path: Path, ratios: dict[str, list[float]], scores: dict[str, float], *, peer: str, corpus: str
) -> None:
    """ratios: each model's lowest, median and highest speed, over the peer's"""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    # Its head is untrained, so it has a speed and no accuracy.
    axes.axvline(1, color="grey", linestyle="--", label=f"{peer} (accuracy not measured)")
    for name, (low, middle, high) in ratios.items():
        spread = [[middle - low], [high - middle]]
        axes.errorbar(middle, scores[name], xerr=spread, fmt="o", color="C0", capsize=3)
        axes.annotate(name, (middle, scores[name]), xytext=(4, 7), textcoords="offset points")
    axes.set(xlabel=f"Words a second, as a multiple of {peer}'s", ylabel=f"CoNLL F1 on {corpus}")
    axes.margins(0.2)
    axes.set_xlim(left=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
