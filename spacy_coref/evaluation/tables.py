"""Reports as plain text tables, with scores in percent."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Report = Mapping[str, Any]

LABELS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "b_cubed": "B-cubed",
    "ceaf_m": "CEAF-m",
    "ceaf_e": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
}
ERROR_LABELS = {
    "missed": "Missed mentions",
    "invented": "Invented mentions",
    "split": "Split entities",
    "merged": "Merged entities",
}
INTERVAL = "95% interval"


def format_scores(report: Report) -> str:
    sections = [_score_table(report, LABELS, "Metric"), *_parts_section(report)]
    if report.get("genres"):
        rows = {f"{name} ({row['documents']})": row for name, row in report["genres"].items()}
        sections.append(_f1_table(rows, "Genre (documents)"))
    if "documents" in report:
        sections.append(_f1_table(report["documents"], "Document"))
    if "errors" in report:
        sections += _error_sections(report["errors"])
    return "\n\n".join(sections)


def format_test(kind: str, report: Report) -> str:
    """What `evaluate` prints for a kind of test set."""
    formats = {"GAP": _format_gap, "WinoBias": _format_winobias, "bracketed cases": _format_cases}
    sections = [
        f"Scheme: {', '.join(report['schemes'])}" if report["schemes"] else "",
        formats.get(kind, format_scores)(report),
        _format_wrong(report.get("wrong", ())),
    ]
    return "\n\n".join(filter(None, sections))


def format_comparison(comparison: Report) -> str:
    rows = [["F1", "A", INTERVAL, "B", INTERVAL, "B - A", INTERVAL, "p"]]
    for metric, label in LABELS.items():
        row = comparison[metric]
        rows.append([label, *_with_intervals(row, "a", "b", "difference"), f"{row['p_value']:.3g}"])
    return _table(rows)


def format_change(comparison: Report) -> str:
    """What `finetune` prints."""
    rows = [["F1", "Before", "After", "Change", INTERVAL]]
    for metric, label in LABELS.items():
        before, _, after, _, *change = _with_intervals(comparison[metric], "a", "b", "difference")
        rows.append([label, before, after, *change])
    return _table(rows)


def _format_gap(report: Report) -> str:
    groups = {group: group.title() for group in ("overall", "masculine", "feminine")}
    ratio = "undefined" if report["ratio"] is None else f"{report['ratio']:.3f}"
    if "ratio" in report["intervals"]:
        ratio += " ({:.3f} to {:.3f})".format(*report["intervals"]["ratio"])
    return f"{_score_table(report, groups, 'GAP')}\n\nFeminine F1 over masculine: {ratio}"


def _format_winobias(report: Report) -> str:
    rows = [["WinoBias", "Pro", INTERVAL, "Anti", INTERVAL, "Gap", INTERVAL]]
    for name in ("type1", "type2"):
        if name in report:
            rows.append([name, *_with_intervals(report[name], "pro", "anti", "gap")])
    return _table(rows)


def _format_cases(report: Report) -> str:
    rows = [["Kind", "Right", "Cases", "Accuracy", INTERVAL]]
    for kind, row in [*report["kinds"].items(), ("Overall", report["overall"])]:
        share = _percent(row["accuracy"]), _interval(row["interval"])
        rows.append([kind, str(row["right"]), str(row["cases"]), *share])
    return "\n\n".join([_table(rows), *_parts_section(report)])


def _parts_section(report: Report) -> list[str]:
    if (parts := report.get("parts")) is None:
        return []
    header = ["Split antecedents", "Precision", "Recall", "F1", "Right", "In key", "In response"]
    counts = (str(parts[name]) for name in ("right", "key", "response"))
    return [_table([header, ["Parts", *(_percent(parts[v]) for v in "prf"), *counts]])]


def _format_wrong(wrong: Iterable[Report]) -> str:
    lines = []
    for case in wrong:
        found = " ".join(f"({' | '.join(cluster)})" for cluster in case["clusters"])
        lines += [f"{case['id']}: {case['text']}", f"    found: {found or 'nothing'}"]
    return "\n".join(map(_printable, lines))


def _score_table(report: Report, labels: Mapping[str, str], title: str) -> str:
    intervals = report.get("intervals", {})
    rows = [[title, "Precision", "Recall", "F1", INTERVAL if intervals else ""]]
    for name, label in labels.items():
        score = {"f": report[name]} if name == "conll" else report[name]
        rows.append(
            [label, *(_percent(score.get(v)) for v in "prf"), _interval(intervals.get(name))]
        )
    return _table(rows)


def _f1_table(reports: Mapping[str, Report], title: str) -> str:
    rows = [[title, *LABELS.values()]]
    for name, report in reports.items():
        rows.append(
            [name, *(_percent(report[m] if m == "conll" else report[m]["f"]) for m in LABELS)]
        )
    return _table(rows)


def _error_sections(errors: Report) -> list[str]:
    by_kind = [["By kind of mention", *errors["key_mentions"], "all"]]
    counts = {
        "Key mentions": errors["key_mentions"],
        "Response mentions": errors["response_mentions"],
    }
    counts |= {label: errors[name]["by_kind"] for name, label in ERROR_LABELS.items()}
    by_kind += [[label, *map(str, n.values()), str(sum(n.values()))] for label, n in counts.items()]
    by_distance = [["By words since the last mention", *errors["missed"]["by_distance"]]]
    for name, label in ERROR_LABELS.items():
        by_distance.append([label, *map(str, errors[name]["by_distance"].values())])
    near_misses = (
        f"Near misses, with one boundary right: {errors['missed']['near_misses']} of the missed "
        f"mentions and {errors['invented']['near_misses']} of the invented ones."
    )
    examples = [_examples(name, errors[name]["examples"]) for name in ERROR_LABELS]
    return [_table(by_kind), _table(by_distance), near_misses, *filter(None, examples)]


def _examples(error_type: str, examples: Sequence[Report]) -> str:
    link = "belongs with" if error_type in ("missed", "split") else "was put with"
    lines = [ERROR_LABELS[error_type]] if examples else []
    for example in examples:
        lines.append(f"  {example['document']}, token {example['start'] + 1}: {example['text']}")
        for label, name in (("near miss", "near_miss"), (link, "antecedent")):
            if example[name]:
                lines.append(f"      {label}: {example[name]}")
    return "\n".join(map(_printable, lines))


def _with_intervals(row: Report, *names: str) -> list[str]:
    pairs = ((_percent(row.get(name)), _interval(row["intervals"].get(name))) for name in names)
    return [cell for pair in pairs for cell in pair]


def _percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:z.2f}"


def _interval(interval: Sequence[float] | None) -> str:
    return " to ".join(map(_percent, interval or ()))


def _table(rows: Sequence[Sequence[str]]) -> str:
    """Never wrapped or cut to the terminal's width, so that it can be piped."""
    rows = [[_printable(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def _printable(text: str) -> str:
    """A corpus may hold control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
