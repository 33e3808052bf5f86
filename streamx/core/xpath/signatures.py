"""What each function is called, what it takes and what it returns."""

from typing import NamedTuple

from streamx.core.xpath import codes
from streamx.core.xpath.codes import BOOLEAN, NO_LIMIT, NODES, NUMBER, STRING

REGEX_NAMESPACE = "http://exslt.org/regular-expressions"


class Signature(NamedTuple):
    function: int
    returns: int
    least: int  # The number of arguments. If the only one is left out, it is the context node.
    most: int
    takes_nodes: bool = False
    reads: int = 0

    def describe_arguments(self) -> str:
        if self.most == NO_LIMIT:
            return f"{self.least} or more arguments"
        if self.least < self.most:
            return f"{self.least} or {self.most} arguments"
        return "1 argument" if self.most == 1 else f"{self.most} arguments"


SIGNATURES = {
    "last": Signature(codes.LAST, NUMBER, 0, 0, reads=codes.READS_POSITION),
    "position": Signature(codes.POSITION, NUMBER, 0, 0, reads=codes.READS_POSITION),
    "count": Signature(codes.COUNT, NUMBER, 1, 1, takes_nodes=True),
    "id": Signature(codes.ID, NODES, 1, 1, reads=codes.READS_TREE),
    "local-name": Signature(codes.LOCAL_NAME, STRING, 0, 1, takes_nodes=True),
    "namespace-uri": Signature(codes.NAMESPACE_URI, STRING, 0, 1, takes_nodes=True),
    "name": Signature(codes.NAME, STRING, 0, 1, takes_nodes=True),
    "string": Signature(codes.CONVERT, STRING, 0, 1),
    "concat": Signature(codes.CONCAT, STRING, 2, NO_LIMIT),
    "starts-with": Signature(codes.STARTS_WITH, BOOLEAN, 2, 2),
    "contains": Signature(codes.CONTAINS, BOOLEAN, 2, 2),
    "substring-before": Signature(codes.SUBSTRING_BEFORE, STRING, 2, 2),
    "substring-after": Signature(codes.SUBSTRING_AFTER, STRING, 2, 2),
    "substring": Signature(codes.SUBSTRING, STRING, 2, 3),
    "string-length": Signature(codes.STRING_LENGTH, NUMBER, 0, 1),
    "normalize-space": Signature(codes.NORMALIZE_SPACE, STRING, 0, 1),
    "translate": Signature(codes.TRANSLATE, STRING, 3, 3),
    "boolean": Signature(codes.CONVERT, BOOLEAN, 1, 1),
    "not": Signature(codes.NOT, BOOLEAN, 1, 1),
    "true": Signature(codes.TRUE, BOOLEAN, 0, 0),
    "false": Signature(codes.FALSE, BOOLEAN, 0, 0),
    "lang": Signature(codes.LANG, BOOLEAN, 1, 1, reads=codes.READS_ITEM),
    "number": Signature(codes.CONVERT, NUMBER, 0, 1),
    "sum": Signature(codes.SUM, NUMBER, 1, 1, takes_nodes=True),
    "floor": Signature(codes.FLOOR, NUMBER, 1, 1),
    "ceiling": Signature(codes.CEILING, NUMBER, 1, 1),
    "round": Signature(codes.ROUND, NUMBER, 1, 1),
    "has-class": Signature(codes.HAS_CLASS, BOOLEAN, 1, NO_LIMIT),
    "re:test": Signature(codes.REGEX_TEST, BOOLEAN, 2, 3),
}
