"""The form element pointer is neither read nor set within a template's content."""

import pytest

import streamx


@pytest.mark.parametrize(
    ("context", "markup", "expected"),
    [
        ("div", "<template><tr><form>", "<template><tr><form></form></tr></template>"),
        (
            "div",
            "<template><table><form></template><form>",
            "<template><table><form></form></table></template><form></form>",
        ),
        (
            "form",
            "<template><table><form>",
            "<template><table><form></form></table></template>",
        ),
        ("template", "<form><form>", "<form><form></form></form>"),
        ("template", "<form><div>a</form>b", "<form><div>a</div></form>b"),
        ("template", "<table><form><form>", "<table><form></form><form></form></table>"),
    ],
)
def test_a_form_in_a_template_ignores_other_forms(context, markup, expected):
    assert streamx.parse(markup, fragment=context).html == expected
