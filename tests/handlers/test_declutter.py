import streamx
from streamx.handlers import declutter


def test_scripts_styles_comments_and_controls_go_and_forms_are_unwrapped():
    page = (
        "<link rel=stylesheet href=a><link rel=icon href=b><style>x</style><!--x-->"
        "<form><p>a<input>b<select><option>x</select><button>x</button><textarea>x</textarea></p>"
        "<script>x</script><script type=application/ld+json>{}</script></form>c"
    )
    assert streamx.rewrite(page, declutter(), fragment="div", normalize=True) == (
        '<link rel="icon" href="b"><p>ab</p>c'
    )
