"""Constants: XPath's types, axes, node tests, operators and functions."""

# The type of an expression's value.
NODES = 0
BOOLEAN = 1
NUMBER = 2
STRING = 3

# What an expression's value depends on.
READS_ITEM = 1
READS_POSITION = 2  # The context position or size.
READS_TREE = 4

# The low half of an item is 0 for a record itself. From this value up, it stands for an attribute.
FIRST_ATTRIBUTE = 1 << 30
NO_LIMIT = 2**31 - 1

# Axes, in groups that the code tells apart by their order: those that stay at the node, those that
# go one level, those that go down, those that go on, and those that run against document order.
SELF = 0
ATTRIBUTE = 1
NAMESPACE = 2
CHILD = 3
PARENT = 4
DESCENDANT = 5
DESCENDANT_OR_SELF = 6
PARENTS_OF_DESCENDANTS = 7  # Not in XPath: the parents of the descendants that pass the test.
FOLLOWING_SIBLING = 8
FOLLOWING = 9
ANCESTOR = 10
ANCESTOR_OR_SELF = 11
PRECEDING_SIBLING = 12
PRECEDING = 13

# Node tests. Those up to NAMED can pass an element or an attribute.
ANY_NODE = 0
ANY_NAME = 1
NAMED = 2
TEXT = 3
COMMENT = 4
INSTRUCTION = 5

# Operators.
OR = 0
AND = 1
EQUAL = 2
UNEQUAL = 3
LESS = 4
LESS_OR_EQUAL = 5
GREATER = 6
GREATER_OR_EQUAL = 7
PLUS = 8
MINUS = 9
TIMES = 10
DIV = 11
MOD = 12

# Functions.
CONVERT = 0  # `boolean`, `number` and `string`.
LAST = 1
POSITION = 2
COUNT = 3
STRING_LENGTH = 4
SUM = 5
FLOOR = 6
CEILING = 7
ROUND = 8
LOCAL_NAME = 9
NAMESPACE_URI = 10
NAME = 11
CONCAT = 12
SUBSTRING_BEFORE = 13
SUBSTRING_AFTER = 14
SUBSTRING = 15
NORMALIZE_SPACE = 16
TRANSLATE = 17
STARTS_WITH = 18
CONTAINS = 19
NOT = 20
TRUE = 21
FALSE = 22
LANG = 23
HAS_CLASS = 24
ID = 25
REGEX_TEST = 26
