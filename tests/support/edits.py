"""Seeded handler sets that drop, unwrap, edit and replace nodes, and a check of `rewrite`."""

import random

import streamx

_NAMES = """
    p div li ul dd h1 pre button form span br hr table tr td tbody caption colgroup col input a b i
    em font svg g desc mi template select option script style title textarea link head body html
    noscript img path
""".split()  # noqa: SIM905
_NEW_TEXTS = ["new", " ", "\nnew", "<b>", "amp;", "img src=x>", "</script>", "é"]


def _set_attribute(node, chance):
    node[chance.choice(["id", "class", "href", "data-x"])] = chance.choice(
        ["", "v", "a b", "'\"<&"]
    )
    return node


def _drop_attributes(node, chance):
    for name in list(node.attrs):
        del node[name]
    return node


def _rename(node, chance):
    node.name = chance.choice(["span", "div", "p", "b", "pre"])
    return node


def _append(node, chance):
    node.append(
        chance.choice([*_NEW_TEXTS, streamx.Element("u", children="u"), streamx.Element("hr")])
    )
    return node


def _reverse(node, chance):
    for child in reversed(list(node.children)):
        node.append(child)
    return node


_EDITS = [
    _set_attribute,
    _set_attribute,
    _drop_attributes,
    _rename,
    _append,
    _reverse,
    lambda node, chance: node,
    lambda node, chance: streamx.DROP,
    lambda node, chance: streamx.UNWRAP,
    lambda node, chance: chance.choice(_NEW_TEXTS),
    lambda node, chance: streamx.Element(chance.choice(["u", "div"]), children="new"),
]


def handlers_for(seed, names=_NAMES):
    """Return a new handler set. Those of one seed do the same to the same page."""
    chance = random.Random(seed)

    def sometimes(edit, otherwise):
        own = random.Random(chance.random())
        return lambda node: edit(node, own) if own.random() < 0.7 else otherwise(node)

    handlers = {}
    for name in chance.sample(names, chance.randint(1, len(names) // 5 + 1)):
        roll = chance.random()
        if roll < 0.4:
            handlers[name] = streamx.DROP if roll < 0.25 else streamx.UNWRAP
        elif roll < 0.55:
            edit = sometimes(_set_attribute, lambda node: node)
            handlers[name] = streamx.on_open(lambda node, edit=edit: edit(node) and None)
        else:
            handlers[name] = sometimes(chance.choice(_EDITS), lambda node: node)
    for key in (".text", ".comment"):
        if chance.random() < 0.15:
            edit = chance.choice([_EDITS[7], _EDITS[9]])
            handlers[key] = sometimes(edit, lambda node: node)
    return handlers


def check_rewrite(page, seed, names=_NAMES, cut=lambda page: page, **options):
    """The output parses to the handlers' tree, wherever the standard serialisation would."""
    options = {"encoding": "utf-8", "parser": "html", **options}
    try:
        wanted = _outline(streamx.parse(page, handlers_for(seed, names), **options))
        standard = streamx.rewrite(page, handlers_for(seed, names), normalize=True, **options)
    except (streamx.MarkupError, streamx.HandlerError):
        return None
    output = streamx.rewrite(cut(page), handlers_for(seed, names), **options)
    if _read_back(standard, options) != wanted:
        return None
    assert _read_back(output, options) == wanted, (seed, page, output)
    return output


def _read_back(markup, options):
    try:
        return _outline(streamx.parse(markup.encode(), **options))
    except streamx.ParseError as error:
        return error


def _outline(node):
    """Namespace declarations are left out, because a serialiser adds those that it needs."""
    if isinstance(node, (streamx.Element, streamx.Document)):
        children = []
        for child in map(_outline, node.children):
            if isinstance(child, str) and children and isinstance(children[-1], str):
                children[-1] += child
            elif child != "":
                children.append(child)
        if isinstance(node, streamx.Document):
            return children
        attributes = {
            key: value for key, value in node.attrs.items() if not key.startswith("xmlns")
        }
        return node.namespace, node.name, attributes, children
    return node.data if type(node) is streamx.Text else (node.html,)
