"""A rule file that is small and stands for much, or is odd, gets a `RuleError`."""

import pytest

import streamx

LONG_SELECTOR = "fields:\n  a: &s '" + "p," * 1000 + "p'\n"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("r.yaml", LONG_SELECTOR + "".join(f"  f{n}: *s\n" for n in range(200)), "10 times its"),
        ("r.yaml", "fields: &a {x: {css: p, fields: *a}}", "contains itself"),
        ("r.yaml", "fields: &a {<<: *a}", "contains itself"),
        ("r.yaml", "fields: {a: !!bool maybe}", "its !! tag"),
        ("r.yaml", "fields: {a: !!int ''}", "its !! tag"),
        ("r.yaml", "fields: {a: !!timestamp soon}", "its !! tag"),
        ("r.json", "[" * 100_000, "nested too deeply"),
        ("r.json", '{"fields": ' + "1" * 5000 + "}", "this is not JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_it_is_refused_by_name(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(streamx.RuleError, match=f"{name}.*{message}"):
        streamx.compile_rules(tmp_path / name)


def test_aliases_may_share_a_selector(tmp_path):
    (tmp_path / "r.yaml").write_text("fields: {a: &s p, b: *s}")
    assert streamx.extract("<p>x", tmp_path / "r.yaml") == {"a": "x", "b": "x"}
