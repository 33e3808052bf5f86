"""Constants: the kinds of element, from the most to the least likely to hold the main text."""

BODY = 0  # It is named as an article's body.
PLAIN = 1
DOUBTFUL = 2  # A form, a header or a widget: often boilerplate, but sometimes a wrapper of all.
INSET = 3  # A picture, a player or a date, with the words around it.
TEASER = 4  # It introduces either another page, or this one.
CLUTTER = 5
COMMENTS = 6
HIDDEN = 7
KIND = 7  # The bits that these take.

# What else a word in a class or an id can say.
SUBJECT = 1 << 3  # With a TEXT word, it makes a name such as `article-body`.
TEXT = 1 << 4
STATE = 1 << 5  # `has-sidebar` and `category-social` tell a page's state or topic, not a job.
EMBED = 1 << 6
LEAD = 1 << 7  # The summary between a headline and its article.
MAY_HIDE = 1 << 8
REPLY = 1 << 9
COMMENT = 1 << 10
INGREDIENTS = 1 << 11
KNOWN = 1 << 12  # Set for every word that is in the table.

# What a tag does. A block is either a TEXT_PART or a HOLDER.
TEXT_PART = 1  # One of the blocks that a text is made of, such as a paragraph.
HOLDER = 2  # A block or a cell that may hold a whole text.
MACHINERY = 4  # A reader would call none of its text a part of the page.
VERBATIM = 8  # A table, a quotation or code, where a line need not be prose.
