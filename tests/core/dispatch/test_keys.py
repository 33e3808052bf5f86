"""Which handler fires for which node, in what order, and which dicts are refused."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import streamx
from streamx import DROP, UNWRAP, HandlerError, HandlerSet, on_open, watch
from support.trees import fragment, label

PAGE = "<!doctype html><?pi d?><style>s</style><p>t<!--c--><script>j</script>"
ELEMENTS = ["style", "head", "script", "p", "body", "html"]


def calls(markup, keys, **options):
    """Return `key:label` for each call that a scan with these keys makes."""
    log = []

    def recorder(key):
        return lambda node: log.append(f"{key}:{label(node)}")

    streamx.scan(markup, {key: recorder(key) for key in keys}, **options)
    return log


def keep(node):
    return node


@pytest.mark.parametrize(
    ("key", "labels"),
    [
        (".startElement", ELEMENTS),
        (".text", ["t"]),
        (".cdata", ["s", "j"]),
        (".comment", ["c"]),
        (".processingInstruction", ["d"]),
        (".doctype", ["html"]),
        ("p", ["p"]),
        ("P", ["p"]),
        ("head", ["head"]),
        ("table", []),
        ("pi", []),
    ],
)
def test_each_key_fires_for_its_own_nodes(key, labels):
    assert calls(PAGE, [key]) == [f"{key}:{name}" for name in labels]


def test_one_function_gets_every_node_children_first():
    seen = []
    streamx.scan(PAGE, lambda node: seen.append(label(node)))
    assert seen == ["html", "d", "s", "style", "head", "t", "c", "j", "script", "p", "body", "html"]


def test_start_element_gets_only_what_no_other_key_matched():
    found = calls("<b><i></i></b>", [".startElement", "i"], fragment="div")
    assert found == ["i:i", ".startElement:b"]


def test_custom_and_foreign_names_are_keys():
    page = "<my-card></my-card><other-card></other-card><svg><linearGradient/><a/></svg>"
    found = calls(page, ["my-card", "linearGradient", "a"])
    assert found == ["my-card:my-card", "linearGradient:linearGradient", "a:a"]


def test_keys_reach_into_template_content():
    page = "<template><script>a</script><b>b</b></template>"
    assert fragment(page, {"script": DROP}).html == "<template><b>b</b></template>"


def test_text_arrives_whole_and_decoded():
    found = calls(list("<p>AT&amp;T</x> un été<br>"), [".text"])
    assert found == [".text:AT&T un été"]


@pytest.mark.parametrize("page", ["", "<p>a"])
def test_document_events_come_once_with_no_argument_around_all_else(page):
    log = []
    handlers = {
        ".endDocument": lambda: log.append("end"),
        "html": lambda _: log.append("html"),
        ".startDocument": lambda: log.append("start"),
    }
    streamx.scan(page, handlers)
    assert log == ["start", "html", "end"]


def test_sets_in_a_list_apply_in_order_each_to_the_result_of_the_one_before():
    def add(suffix):
        return {".text": lambda node: node.data + suffix}

    assert fragment("<p>a", [add("1"), HandlerSet(add("2")), [add("3")]]).html == "<p>a123</p>"


def test_all_keys_that_match_an_element_fire_in_dict_order():
    def wrap(name):
        return lambda node: streamx.Element(name, children=[node])

    assert fragment("<b>a", {"b": wrap("i"), "B": wrap("u")}).html == "<u><i><b>a</b></i></u>"


def test_each_set_in_a_list_has_its_own_start_element():
    seen = []
    fragment("<b></b><i></i>", [{"b": keep}, {".startElement": watch(seen.append)}])
    assert [node.name for node in seen] == ["b", "i"]


def test_a_dropped_node_does_not_reach_later_sets():
    seen = []
    fragment("<b>1</b><i>2</i>", [{"b": lambda _: None}, {".startElement": watch(seen.append)}])
    assert [node.name for node in seen] == ["i"]


def test_keys_see_the_name_as_it_was_parsed():
    def rename(node):
        node.name = "i"
        return node

    assert fragment("<b>1</b><i>2</i>", [{"b": rename}, {"i": DROP}]).html == "<i>1</i>"


def test_a_handler_set_is_reusable_and_ignores_later_changes_to_its_dict():
    handlers = {"b": DROP}
    compiled = HandlerSet(handlers)
    handlers["i"] = DROP
    assert [fragment("<b>1</b><i>2</i>", compiled).html for _ in range(2)] == ["<i>2</i>"] * 2


def test_threads_can_share_a_handler_set():
    compiled = HandlerSet({"b": UNWRAP, ".text": lambda node: node.data + "!"})
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: fragment(f"<b>{n}</b>" * 100, compiled).html, range(8)))
    assert found == [f"{n}!" * 100 for n in range(8)]


def test_scan_returns_the_handlers_it_was_given():
    handlers = {"p": keep}
    assert streamx.scan("<p>", handlers) is handlers


@pytest.mark.parametrize(
    ("keys", "use_dot_names", "expected"),
    [
        (["text"], False, ["text:a"]),
        (["text"], True, ["text:text"]),
        (["comment"], False, ["comment:c"]),
        (["text", "startElement"], None, ["text:a", "startElement:text"]),
        (["text", ".comment"], None, ["text:text", ".comment:c"]),
        (["text", ".text"], None, [".text:a", "text:text"]),
    ],
)
def test_undotted_names_follow_rs_switch(keys, use_dot_names, expected):
    page = "<text>a</text><!--c-->"
    assert calls(page, keys, fragment="div", use_dot_names=use_dot_names) == expected


def test_a_handler_set_has_its_own_use_dot_names():
    compiled = HandlerSet({"comment": DROP}, use_dot_names=False)
    assert fragment("a<!--c-->", compiled).html == "a"


async def coroutine(node):
    return node


def generator(node):
    yield node


@pytest.mark.parametrize(
    ("handlers", "message"),
    [
        ({".startelement": keep}, r"'\.startelement'.*did you mean '\.startElement'"),
        ({".start_element": keep}, r"did you mean '\.startElement'"),
        ({"start_element": keep}, r"did you mean '\.startElement'"),
        ({".Text": keep}, r"did you mean '\.text'"),
        ({".proccesingInstruction": keep}, r"did you mean '\.processingInstruction'"),
        ({"text": keep}, r"ambiguous.*'\.text'.*'\*\|text'"),
        ({"comment": keep, "p": keep}, r"ambiguous.*'\.comment'"),
        ({"startElement": keep, ".text": keep}, r"ambiguous.*'\.startElement'"),
        ({7: keep}, "must be a str.*7"),
        ({"p": None}, "'p' is None"),
        ({"p": "drop"}, "'p' is 'drop'"),
        ({"p": streamx.STOP}, "'p' is streamx.STOP"),
        ({".text": UNWRAP}, r"UNWRAP.*'\.text'"),
        ({".endDocument": DROP}, r"DROP.*'\.endDocument'"),
        ({".text": on_open(keep)}, r"on_open.*'\.text'"),
        ({"p": coroutine}, "'p' is async or a generator"),
        ({"p": generator}, "'p' is async or a generator"),
        ("p", "must be a dict"),
        ([{"p": keep}, 7], "must be a dict"),
    ],
)
def test_bad_handlers_are_refused_before_any_input_is_read(handlers, message):
    source = iter(["<p>"])
    for call in (streamx.parse, streamx.scan, lambda _, handlers: HandlerSet(handlers)):
        with pytest.raises(HandlerError, match=message):
            call(source, handlers)
    assert list(source) == ["<p>"]


@pytest.mark.parametrize(
    ("handlers", "message"),
    [
        ({".endElement": keep}, r"'\.endElement' fires only in sax"),
        ({"/p": keep}, "'/p' fires only in sax"),
        ({"p": lambda: None}, "'p' must take one argument"),
        ({"p": lambda name, attrs: None}, "'p' must take one argument"),
        ({".startDocument": keep}, "must take no argument"),
    ],
)
@pytest.mark.parametrize("call", [streamx.parse, streamx.scan])
@pytest.mark.parametrize("prepare", [dict, HandlerSet])
def test_handlers_that_this_call_cannot_fire_are_refused(call, prepare, handlers, message):
    source = iter(["<p>"])
    with pytest.raises(HandlerError, match=message):
        call(source, prepare(handlers))
    assert list(source) == ["<p>"]


@pytest.mark.parametrize("wrapper", [on_open, watch])
def test_wrappers_take_only_functions(wrapper):
    with pytest.raises(HandlerError, match=f"{wrapper.__name__}.*takes a function"):
        wrapper("drop")


def test_a_dict_of_the_same_keys_calls_its_own_functions_and_is_checked_anew():
    for number in range(3):
        found = []
        streamx.scan("<a>", {"a": lambda node, found=found, number=number: found.append(number)})
        assert found == [number]
    with pytest.raises(streamx.HandlerError, match="must take one argument"):
        streamx.scan("<a>", {"a": lambda: None})
    assert streamx.rewrite("<a>x</a>", {"a": streamx.DROP}, fragment="p") == ""
    assert streamx.rewrite("<a>x</a>", {"a": streamx.UNWRAP}, fragment="p") == "x"
    assert streamx.rewrite("<a>x</a>", {"a": streamx.watch(id)}, fragment="p") == "<a>x</a>"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_handler_set_can_be_sent_to_another_process(clone):
    handlers = clone(HandlerSet([{"p > b": DROP, ".comment": DROP, "i": UNWRAP}, watch(repr)]))
    assert streamx.rewrite("<p><b>a</b><i>b</i><!--c-->", handlers, fragment="div") == "<p>b"
    streamx.sax(PAGE, clone(HandlerSet({"/p": repr})))
