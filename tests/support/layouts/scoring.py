"""Learning on some pages of a layout, and counting the right values on others."""

from collections import Counter

import streamx
from streamx.learn import LearnError, learn
from support.layouts.site import page_of


def score_layout(layout, seen, unseen, has_examples=False):
    """`seen` and `unseen` are the seeds of pages."""
    training, tests = ([page_of(layout, seed) for seed in seeds] for seeds in (seen, unseen))
    return score(training, tests, has_examples)


def score(training, tests, has_examples):
    """Count the `true` values of the test pages, those `found`, and the `right` ones.

    Each page comes with its true records. With no examples, each true field is paired with one
    learnt field, on the training pages. Every record that the rules give counts, right or not.
    """
    counts = Counter(true=sum(len(record) for _, truth in tests for record in truth))
    examples = _examples(training) if has_examples else None
    try:
        rules = streamx.compile_rules(learn([page for page, _ in training], examples).rules)
    except LearnError:
        return counts
    names = {name: name for name in examples} if examples else _paired_names(rules, training)
    for page, truth in tests:
        found = [{true: r[name] for true, name in names.items()} for r in _records(page, rules)]
        counts["found"] += sum(v not in (None, "", []) for r in found for v in r.values())
        counts["right"] += _most_right(truth, found)
    return counts


def _records(page, rules):
    return list(streamx.extract_all(page, rules, on_invalid=lambda error: None))


def _examples(training):
    """A user copies the fullest record, and takes what it lacks from others."""
    examples = {}
    for record in sorted((r for _, truth in training for r in truth), key=len):
        for name, value in record.items():
            examples[name] = value.shown[0] if name == "tags" else value.shown
    return examples


def _paired_names(rules, training):
    agreements = Counter()
    for page, truth in training:
        found = _records(page, rules)
        for true in truth:
            pairs = (
                [(n, name) for n, v in true.items() for name, got in record.items() if v.is_in(got)]
                for record in found
            )
            agreements.update(max(pairs, key=len, default=[]))
    names = {}
    for (true, name), _ in agreements.most_common():
        if true not in names and name not in names.values():
            names[true] = name
    return names


def _most_right(truth, found):
    """Pair the records one to one and in order, so that the most values agree."""
    best = [0] * (len(found) + 1)
    for true in truth:
        row = [0]
        for at, record in enumerate(found):
            right = sum(value.is_in(record.get(name)) for name, value in true.items())
            row.append(max(row[-1], best[at + 1], best[at] + right))
        best = row
    return best[-1]
