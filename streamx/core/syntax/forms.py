"""Constants: the decoding steps that turn a span of bytes into its text."""

LITERAL = 0
NEWLINES = 1  # CR and CRLF become LF.
REFERENCES = 2
DROP_NUL = 4
REPLACE_NUL = 8
IN_ATTRIBUTE = 16

DATA = NEWLINES | REFERENCES | DROP_NUL
RCDATA = NEWLINES | REFERENCES | REPLACE_NUL
RAW = NEWLINES | REPLACE_NUL
CDATA = NEWLINES | DROP_NUL
ATTRIBUTE = RCDATA | IN_ATTRIBUTE
WRITTEN_ATTRIBUTE = REFERENCES | IN_ATTRIBUTE  # From an edit: names keep their case.

# An XML start tag with no namespace. Its span starts with its name, so it can lie in the input.
NO_NAMESPACE = 32
PLAIN_XML_TAG = WRITTEN_ATTRIBUTE | NO_NAMESPACE
