"""XPath's grammar: https://www.w3.org/TR/1999/REC-xpath-19991116/#section-Expressions"""

from collections.abc import Iterable

from streamx.core.base.errors import SelectorError
from streamx.core.records.namespaces import XML_NAMESPACE
from streamx.core.xpath import codes, planning
from streamx.core.xpath.axes import Step
from streamx.core.xpath.expressions import (
    ContextItem,
    Expression,
    NumberLiteral,
    Root,
    StringLiteral,
    Variable,
)
from streamx.core.xpath.functions import Call, compile_pattern
from streamx.core.xpath.lexer import Token, tokenize
from streamx.core.xpath.node_tests import NodeTest
from streamx.core.xpath.operators import Arithmetic, Comparison, Logical, Union
from streamx.core.xpath.paths import Filtered, OwnAttribute
from streamx.core.xpath.signatures import REGEX_NAMESPACE, SIGNATURES

# Parsing recurses on the nesting of brackets, and evaluation on the height of the expression.
_DEEPEST = 64
_HIGHEST = 200

# Each operator's precedence and code.
_OPERATORS = {
    "or": (1, codes.OR),
    "and": (2, codes.AND),
    "=": (3, codes.EQUAL),
    "!=": (3, codes.UNEQUAL),
    "<": (4, codes.LESS),
    "<=": (4, codes.LESS_OR_EQUAL),
    ">": (4, codes.GREATER),
    ">=": (4, codes.GREATER_OR_EQUAL),
    "+": (5, codes.PLUS),
    "-": (5, codes.MINUS),
    "*": (6, codes.TIMES),
    "div": (6, codes.DIV),
    "mod": (6, codes.MOD),
}
_AXES = {
    "ancestor": codes.ANCESTOR,
    "ancestor-or-self": codes.ANCESTOR_OR_SELF,
    "attribute": codes.ATTRIBUTE,
    "child": codes.CHILD,
    "descendant": codes.DESCENDANT,
    "descendant-or-self": codes.DESCENDANT_OR_SELF,
    "following": codes.FOLLOWING,
    "following-sibling": codes.FOLLOWING_SIBLING,
    "namespace": codes.NAMESPACE,
    "parent": codes.PARENT,
    "preceding": codes.PRECEDING,
    "preceding-sibling": codes.PRECEDING_SIBLING,
    "self": codes.SELF,
}
_NODE_TYPES = {
    "node": codes.ANY_NODE,
    "text": codes.TEXT,
    "comment": codes.COMMENT,
    "processing-instruction": codes.INSTRUCTION,
}
_TYPE_NAMES = {codes.BOOLEAN: "a boolean", codes.NUMBER: "a number", codes.STRING: "a string"}
# What to write in place of the functions that XPath 2.0 has, and parsel has from EXSLT.
_SUBSTITUTES = {
    "ends-with": "re:test(text, 'end$')",
    "matches": "re:test(text, pattern)",
    "re:match": "re:test(text, pattern)",
    "lower-case": "translate(text, 'ABC', 'abc'), or re:test(text, pattern, 'i')",
    "upper-case": "translate(text, 'abc', 'ABC'), or re:test(text, pattern, 'i')",
    "exists": "boolean(nodes)",
    "empty": "not(nodes)",
}
_ANY_NODE = NodeTest(codes.ANY_NODE)


class Parser:
    """`variables` gives the type of each. If `prefixes` is None, names match as written."""

    def __init__(
        self, text: str, prefixes: dict[str, str] | None, variables: dict[str, int]
    ) -> None:
        self._text = text
        self._prefixes = prefixes
        self._variables = variables
        self._tokens = tokenize(text)
        self._at = 0
        self._depth = 0
        self._open_predicates = 0

    def parse(self) -> Expression:
        expression = self._expression()
        if self._next.kind != "end":
            raise self._expected("an operator or the end")
        return expression

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _accept(self, text: str) -> bool:
        is_there = self._next.text == text
        self._at += is_there
        return is_there

    def _require(self, text: str) -> None:
        if not self._accept(text):
            raise self._expected(repr(text))

    def _is_name_before(self, text: str) -> bool:
        return self._next.kind == "name" and self._tokens[self._at + 1].text == text

    def _error(self, token: Token, problem: str) -> SelectorError:
        return SelectorError(self._text, token.position, problem)

    def _expected(self, what: str) -> SelectorError:
        found = "the XPath ends" if self._next.kind == "end" else f"found {self._next.text!r:.40}"
        return self._error(self._next, f"expected {what}, but {found}")

    def _unknown(self, token: Token, what: str, known: Iterable[str]) -> SelectorError:
        from difflib import get_close_matches

        close = get_close_matches(token.text, list(known), 1, 0.8)
        hint = f". Did you mean {close[0]!r}?" if close else ""
        if what == "function" and token.text in _SUBSTITUTES:
            hint = f". Use {_SUBSTITUTES[token.text]}"
        return self._error(token, f"XPath 1.0 has no {what} {token.text!r}{hint}")

    def _check_nodes(self, expression: Expression, token: Token, user: str) -> None:
        if expression.kind != codes.NODES:
            raise self._error(token, f"{user} needs nodes, not {_TYPE_NAMES[expression.kind]}")

    def _checked(self, expression: Expression) -> Expression:
        if expression.height > _HIGHEST:
            raise self._error(self._next, f"more than {_HIGHEST} operations depend on each other")
        return planning.in_predicate(expression) if self._open_predicates else expression

    def _expression(self, loosest: int = 1) -> Expression:
        """Parse operands and the operators between them whose precedence is at least `loosest`."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self._error(self._next, f"the XPath is nested more than {_DEEPEST} deep")
        left = self._unary()
        while self._next.text in _OPERATORS and _OPERATORS[self._next.text][0] >= loosest:
            text = self._take().text
            precedence, operator = _OPERATORS[text]
            right = self._expression(precedence + 1)
            if operator <= codes.AND:
                operands = [left, right]
                while self._accept(text):
                    operands.append(self._expression(precedence + 1))
                left = Logical(operator, operands)
            elif operator <= codes.GREATER_OR_EQUAL:
                left = Comparison(operator, left, right)
            else:
                left = Arithmetic(operator, left, right)
            left = self._checked(left)
        self._depth -= 1
        return left

    def _unary(self) -> Expression:
        signs = 0
        while self._accept("-"):
            signs += 1
        operands = [self._checked(self._path())]
        while self._next.text == "|":
            bar = self._take()
            operands.append(self._checked(self._path()))
            for operand in operands[-2:]:
                self._check_nodes(operand, bar, "'|'")
        value = Union(operands) if len(operands) > 1 else operands[0]
        if signs:
            value = Arithmetic(codes.TIMES, value, NumberLiteral(-1 if signs % 2 else 1))
        return self._checked(value)

    def _path(self) -> Expression:
        if self._next.text in ("/", "//"):
            if self._next.text == "/" and not _starts_step(self._tokens[self._at + 1]):
                self._take()
                return Root()
            return planning.path(Root(), self._later_steps())
        is_call = self._is_name_before("(") and self._next.text not in _NODE_TYPES
        if _starts_step(self._next) and not is_call:
            return planning.path(ContextItem(), [self._step(), *self._later_steps()])
        value = self._call() if is_call else self._primary()
        if self._next.text == "[":
            self._check_nodes(value, self._next, "a predicate")
            value = Filtered(value, self._predicates())
        if self._next.text in ("/", "//"):
            self._check_nodes(value, self._next, "a path")
        return planning.path(value, self._later_steps())

    def _later_steps(self) -> list[Step]:
        steps = []
        while self._next.text in ("/", "//"):
            if self._take().text == "//":
                steps.append(planning.step(codes.DESCENDANT_OR_SELF, _ANY_NODE, []))
            steps.append(self._step())
        return steps

    def _step(self) -> Step:
        if self._next.text in (".", ".."):
            axis = codes.SELF if self._take().text == "." else codes.PARENT
            if self._next.text == "[":
                problem = "'.' and '..' take no predicate. Write self::*[...] or parent::*[...]"
                raise self._error(self._next, problem)
            return planning.step(axis, _ANY_NODE, [])
        axis = codes.CHILD
        if self._accept("@"):
            axis = codes.ATTRIBUTE
        elif self._is_name_before("::"):
            if self._next.text not in _AXES and self._has_css_ending():
                problem = "::text and ::attr() belong to CSS. In XPath, write /text() or /@name"
                raise self._error(self._tokens[self._at + 1], problem)
            if self._next.text not in _AXES:
                raise self._unknown(self._next, "axis", _AXES)
            axis = _AXES[self._take().text]
            self._take()
        return planning.step(axis, self._node_test(), self._predicates())

    def _has_css_ending(self) -> bool:
        ending = "".join(token.text for token in self._tokens[self._at + 2 : self._at + 4])
        return ending in ("text", "attr(")

    def _node_test(self) -> NodeTest:
        if self._accept("*"):
            return NodeTest(codes.ANY_NAME)
        if self._next.kind != "name":
            raise self._expected("a name, '*' or a test such as text()")
        token = self._take()
        if not self._accept("("):
            prefix, _, local = token.text.rpartition(":")
            return NodeTest(codes.NAMED, prefix, local, self._namespace(prefix, token))
        if token.text not in _NODE_TYPES:
            problem = f"{token.text}() cannot be a step. A function goes around a path: name(//a)"
            raise self._error(token, problem)
        kind = _NODE_TYPES[token.text]
        has_target = kind == codes.INSTRUCTION and self._next.kind == "string"
        target = self._take().text[1:-1] if has_target else "*"
        self._require(")")
        return NodeTest(kind, "", target)

    def _namespace(self, prefix: str, token: Token) -> str | None:
        if self._prefixes is None:
            return None
        namespace = {"": "", "xml": XML_NAMESPACE, **self._prefixes}.get(prefix)
        if namespace is None:
            raise self._error(
                token,
                f"the prefix {prefix!r} is not declared. Pass namespaces={{{prefix!r}: uri}}, or "
                f"test the name as it is written: *[name()={token.text!r}]",
            )
        return namespace

    def _predicates(self) -> list[Expression]:
        predicates = []
        self._open_predicates += 1
        while self._accept("["):
            predicates.append(self._expression())
            self._require("]")
        self._open_predicates -= 1
        return predicates

    def _primary(self) -> Expression:
        if self._accept("("):
            inner = self._expression()
            self._require(")")
            return inner
        if self._next.kind == "number":
            return NumberLiteral(float(self._take().text))
        if self._next.kind == "string":
            return StringLiteral(self._take().text[1:-1])
        if self._next.kind != "variable":
            raise self._expected("a path, a value or a function")
        token = self._take()
        name = token.text[1:]
        if name not in self._variables:
            advice = "Write the value instead" if self._prefixes is None else f"Pass {name}=..."
            raise self._error(token, f"the variable {token.text} has no value. {advice}")
        return Variable(name, self._variables[name])

    def _call(self) -> Expression:
        token = self._take()
        prefix, _, local = token.text.rpartition(":")
        is_regex = (self._prefixes or {}).get(prefix) == REGEX_NAMESPACE
        signature = SIGNATURES.get(f"re:{local}" if is_regex else token.text)
        if signature is None:
            raise self._unknown(token, "function", SIGNATURES)
        self._take()
        arguments = [] if self._next.text == ")" else [self._expression()]
        while self._accept(","):
            arguments.append(self._expression())
        self._require(")")
        if not signature.least <= len(arguments) <= signature.most:
            takes = signature.describe_arguments()
            raise self._error(token, f"{token.text}() takes {takes}, not {len(arguments)}")
        if not arguments and signature.most:
            arguments = [ContextItem()]
        if signature.takes_nodes:
            self._check_nodes(arguments[0], token, f"{token.text}()")
        if signature.function == codes.HAS_CLASS:
            arguments.insert(0, OwnAttribute(NodeTest(codes.NAMED, "", "class")))
        if signature.function == codes.REGEX_TEST and isinstance(arguments[1], StringLiteral):
            compile_pattern(arguments[1].value, "", self._text, token.position)
        return Call(
            signature.function, signature.returns, arguments, signature.reads, token.position
        )


def _starts_step(token: Token) -> bool:
    return token.kind == "name" or token.text in (".", "..", "@", "*")
