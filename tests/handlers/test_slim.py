import streamx
from streamx.handlers import slim


def slimmed(markup):
    return streamx.parse(markup, slim(), fragment="div").html


def test_what_only_a_browser_needs_goes():
    page = (
        "<div class=x>  a <script>s</script>  <svg><path/></svg><!-- c --><style>p{}</style>\n"
        "<a href=/y id=z onclick=f()>b</a><img src='data:image/png;base64,AA' alt=Cup width=3>"
        "</div><pre style='color: red'>1\n  2</pre>"
    )
    assert slimmed(page) == '<div> a <a href="/y">b</a><img alt="Cup"></div><pre>1\n  2</pre>'


def test_hidden_elements_go_and_those_that_only_look_so_stay():
    page = (
        "<p hidden>a<p style='DISPLAY: none'>b<p style='border: none'>c<p hidden=until-found>d"
        "<input type=hidden value=e>"
    )
    assert slimmed(page) == "<p>c</p><p>d</p>"


def test_a_page_that_hides_its_body_keeps_it():
    assert streamx.parse("<body style='display:none'>Tea", slim()).text == "Tea"


def test_a_table_keeps_its_shape():
    page = "<table border=1><tr><td colspan=2 align=left>a</table>"
    assert slimmed(page) == '<table><tbody><tr><td colspan="2">a</td></tr></tbody></table>'
