"""Constants: the kinds of token, and the tokenizer's states."""

NEED_MORE = 0
TEXT = 1
START_TAG = 2
END_TAG = 3
COMMENT = 4
PROCESSING_INSTRUCTION = 5
DOCTYPE = 6
END_OF_FILE = 7
CDATA_AHEAD = 8  # Only the tree rules know what `<![CDATA[` means: they call `open_cdata`.
IGNORED = 9  # Markup that makes no token: `</>`, or a tag that the input ends in.

DATA_STATE = 0
RCDATA_STATE = 1
RAWTEXT_STATE = 2
SCRIPT_STATE = 3
PLAINTEXT_STATE = 4
CDATA_STATE = 5
BOGUS_COMMENT_STATE = 6

UNESCAPED = 0
ESCAPED = 1
DOUBLE_ESCAPED = 2
