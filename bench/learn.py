"""Scores `learn` on generated layouts and on real pages. It needs tests/ on PYTHONPATH."""

from collections import Counter
from pathlib import Path

import yaml

import streamx
from support import shared
from support.layouts import held_out, tuning
from support.layouts.scoring import score, score_layout
from support.layouts.site import Value

UNSEEN = range(100, 110)
WAYS = {
    "two pages": ((20, 21), False),
    "one page": ((22,), False),
    "two pages and examples": ((20, 21), True),
}


def report(title: str, scores: dict[str, Counter[str]]) -> None:
    total = sum(scores.values(), Counter())
    short = {
        name: s for name, s in scores.items() if s["right"] < 0.95 * max(s["true"], s["found"])
    }
    print(
        f"{title}: recall {total['right'] / total['true']:.1%} of {total['true']:,} values, "
        f"precision {total['right'] / max(total['found'], 1):.1%}; "
        f"both 95% or more on {len(scores) - len(short)} of {len(scores)}"
    )
    for name, s in short.items():
        print(f"    {name}: {s['right']} right of {s['true']} true and {s['found']} found")


def generated() -> None:
    for title, layouts in (("Tuning", tuning.LAYOUTS), ("Held-out", held_out.LAYOUTS)):
        for way, (seen, has_examples) in WAYS.items():
            scores = {each.name: score_layout(each, seen, UNSEEN, has_examples) for each in layouts}
            report(f"{title} layouts, {way}", scores)


def labelled(start: str, label: dict) -> tuple[bytes, list[dict[str, Value]]]:
    """Return the page whose name starts so, and its true records."""
    [page] = (page for name, page in shared.pages(start.split("/")[0]) if name.startswith(start))
    plain = {name: f if isinstance(f, str) else f["css"] for name, f in label["fields"].items()}
    shown, meant = (
        streamx.extract_all(page, {"each": label["each"], "fields": fields})
        for fields in (plain, label["fields"])
    )
    return page, [
        {name: Value(text, typed[name]) for name, text in texts.items() if text}
        for texts, typed in zip(shown, meant, strict=True)
    ]


def real_lists() -> None:
    labels = yaml.safe_load(Path(__file__).with_name("learn_labels.yaml").read_text("utf-8"))
    for key, where in (("learn", "the same page"), ("test", "another page of the site")):
        for way, has_examples in (("unaided", False), ("with examples", True)):
            scores = {
                label["learn"]: score(
                    [labelled(label["learn"], label)], [labelled(label[key], label)], has_examples
                )
                for label in labels
                if key in label
            }
            report(f"Real lists, {way}, scored on {where}", scores)


if __name__ == "__main__":
    generated()
    if (shared.FOLDER / "pages").exists():
        real_lists()
    else:
        print(f"No real pages: {shared.FOLDER / 'pages'} is absent.")
