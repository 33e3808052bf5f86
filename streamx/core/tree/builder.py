"""Tree construction: takes tokens from the input and hands each to its insertion mode.

https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
"""

from streamx.core.base import lock, patterns
from streamx.core.base.errors import ParseError
from streamx.core.base.options import Options
from streamx.core.records import content, flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.syntax import forms, names, rawtext, tags, text, tokens
from streamx.core.syntax.diagnostics import Diagnostics
from streamx.core.syntax.tokenizer import Tokenizer
from streamx.core.tree import (
    body,
    foreign,
    groups,
    hazards,
    head,
    modes,
    nesting,
    quirks,
    table,
    waiting,
)
from streamx.core.tree.fast_path import FastPath
from streamx.core.tree.state import TreeState
from streamx.core.tree.tracing import Tracer

_CONTEXT = patterns.lazy(r"(?:(svg|math) )?([a-z][^ \n\t\r\f/>,]*)")


class TreeBuilder:
    """Builds under `document`, from the arena's input."""

    def __init__(self) -> None:
        self.tree = TreeState()
        self._fast_path = FastPath(self.tree)

    def set_up(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self.tree.set_up(arena, document, follower, options)
        self._on_error = options.on_error
        if options.on_error is not None:
            self.tree.diagnostics = Diagnostics(self.tree.token, self._report)
        if options.fragment is not None:
            self._start_fragment(options.fragment)

    def _report(self, error: ParseError) -> None:
        # So that errors and handlers run in the same order for any chunking.
        if self.tree.tracer is None or not self.tree.tracer.is_in_markup():
            self.tree.catch_up()
        if self._on_error is not None:
            with lock.Released():
                self._on_error(error)

    def _start_fragment(self, context: str) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments
        # The document stands in for the standard's root element, with the context's namespace.
        tree = self.tree
        match = _CONTEXT.fullmatch(names.ascii_lower(context))
        if not match:
            raise ValueError(
                f"fragment must name an element, such as 'div' or 'svg path', not {context!r}"
            )
        tree.arena.info.context = context
        name = names.IDS.get(match[2], 0)
        entry = tree.open(tree.document, tags.HTML, tree.groups[tags.HTML], "")
        if match[1]:
            namespace = flags.SVG if match[1] == "svg" else flags.MATHML
            tree.arena.nodes[tree.document].flags |= namespace
            tree.stack.entries[entry].groups |= foreign.groups_of(name, namespace)
            name += tags.FOREIGN
        tree.context = name
        tree.has_form = name == tags.FORM
        if name == tags.TEMPLATE:
            tree.template_modes.append(modes.IN_TEMPLATE)
        tree.token.switch_to(rawtext.content_state(name, tree.scripting), b"")
        tree.reset_mode()
        if tree.mode == modes.IN_BODY and not match[1] and name != tags.SELECT:
            tree.stack.entries[entry].hazards = nesting.IN_BODY
        else:
            tree.stack.entries[entry].hazards |= hazards.ANYTHING

    def run(self, budget: int, final: bool) -> bool:
        """Build from about `budget` bytes. Return False once there is nothing more to read."""
        tree = self.tree
        token = tree.token
        source = tree.arena.input
        token.set_input(source.data, source.size, final)
        stop = token.position + budget
        while token.position < stop:
            state = token.state
            kind = token.next()
            if kind == tokens.TEXT:
                if tree.diagnostics is not None:
                    self._process_text_in_runs(tree.diagnostics, state)
                else:
                    self._process_text(tree, token)
                end = source.offset + token.position
                is_overdue = end > tree.deadline and self._follows_body_rules()
                if is_overdue and waiting.expire_in_text(tree, end):
                    break
            elif kind == tokens.NEED_MORE:
                if token.limit - token.position > tree.max_token:
                    raise tree.limit_error("token", "A tag or comment")
                return False
            else:
                if token.position - token.begin > tree.max_token:
                    raise tree.limit_error("token", "A tag or comment")
                if tree.diagnostics is not None:
                    tree.diagnostics.check(kind, state)
                    if tree.tracer is not None:
                        tree.catch_up()  # An editor must not see a token that is half recorded.
                if kind == tokens.CDATA_AHEAD:
                    self._open_cdata(token)
                elif kind != tokens.IGNORED:
                    self._process_markup(tree, token, kind)
                if kind == tokens.END_OF_FILE:
                    self._stop_parsing()
                    return False
                if tree.now > tree.deadline:
                    waiting.expire(tree, True)
                    break
                is_markup = kind in (tokens.START_TAG, tokens.END_TAG, tokens.COMMENT)
                if is_markup and self._fast_path.can_start():
                    self._fast_path.run(stop)
                    if self._fast_path.open.depth:
                        self._take_over(tree, token)
        return True

    def _take_over(self, tree: TreeState, token: Tokenizer) -> None:
        """Put the elements that the fast path has left open through the tree rules."""
        position, now = token.position, tree.now
        rows = self._fast_path.open.rows
        for depth in range(1, self._fast_path.open.depth + 1):
            tree.inserted = rows[depth].node
            name = tree.arena.nodes[tree.inserted].name
            token.repeat_start_tag(rows[depth].begin, name, rows[depth].start, rows[depth].end)
            self._process_markup(tree, token, tokens.START_TAG)
        tree.inserted = 0
        token.position, tree.now = position, now

    def _process_text_in_runs(self, diagnostics: Diagnostics, state: int) -> None:
        """Split text into runs that do not depend on chunks, so that errors do not either."""
        token = self.tree.token
        end = token.end
        after = token.position
        while True:
            start = token.start
            stop = start
            if self.tree.skip_newline:
                stop = text.skip_newline(token.data, start, end, token.form)
            stop = token.end = stop if stop > start else diagnostics.run_end(start, end)
            token.position = after if stop == end else stop
            diagnostics.check(tokens.TEXT, state)
            self._process_text(self.tree, token)
            if stop == end:
                return
            token.begin = token.start = stop

    def _process_text(self, tree: TreeState, token: Tokenizer) -> None:
        if tree.skip_newline:
            tree.skip_newline = False
            token.start = text.skip_newline(token.data, token.start, token.end, token.form)
            if token.start == token.end:
                return
        if not self._follows_body_rules():
            self._dispatch(tree, tokens.TEXT)
        elif self._text_matters():
            body.insert_text(tree, token.end)
        elif tree.tracer is not None:
            tree.tracer.skip_text(tree.stack.entries[tree.stack.top].node)
        if tree.tracer is not None:
            self._note_leftovers(tree.tracer)
        tree.continues_text = True

    # Most tokens take one of these short cuts to the rule that the dispatcher would reach.

    def _follows_body_rules(self) -> bool:
        in_body = self.tree.mode in (modes.IN_BODY, modes.IN_CELL)
        return in_body and not self._is_in_foreign_element()

    def _text_matters(self) -> bool:
        current = self.tree.stack.entries[self.tree.stack.top].node
        return (
            self.tree.arena.nodes[current].flags & flags.KEEPS_CONTENT != 0
            or self.tree.must_reconstruct()
            or self.tree.frameset_ok
            or self.tree.diagnostics is not None
        )

    def _process_start_tag(self, tree: TreeState, name: int) -> None:
        if self._follows_body_rules() and not tree.groups[name] & groups.TABLE_PART:
            body.start_tag(tree, name)
        else:
            self._dispatch(tree, tokens.START_TAG)

    def _process_end_tag(self, tree: TreeState, name: int) -> None:
        top = tree.stack.top
        ends_current = tree.stack.entries[top].name == name and name != tags.UNKNOWN
        if ends_current and self._follows_body_rules() and not tree.groups[name] & groups.OWN_END:
            tree.stack.take_out(top)
        else:
            self._dispatch(tree, tokens.END_TAG)

    def _is_in_foreign_element(self) -> bool:
        return self.tree.stack.entries[self.tree.stack.top].groups & groups.FOREIGN != 0

    def _open_cdata(self, token: Tokenizer) -> None:
        token.open_cdata(self._is_in_foreign_element())
        if self.tree.diagnostics is not None:
            self.tree.diagnostics.skip(token.position - token.begin)

    def _process_markup(self, tree: TreeState, token: Tokenizer, kind: int) -> None:
        if tree.mode == modes.IN_TABLE_TEXT:
            table.end_table_text(tree)
        tree.now = tree.arena.input.offset + token.begin
        tree.skip_newline = tree.continues_text = tree.has_skipped_text = False
        if tree.tracer is not None:
            tree.tracer.begin_markup(kind, tree.stack.entries[tree.stack.top].node)
        if kind == tokens.START_TAG:
            tree.acknowledged = False
            self._process_start_tag(tree, token.name)
            if tree.diagnostics is not None and not tree.acknowledged and token.is_self_closing():
                tree.error("non-void-html-element-start-tag-with-trailing-solidus")
        elif kind == tokens.END_TAG:
            self._process_end_tag(tree, token.name)
        elif kind == tokens.END_OF_FILE:
            token.form = forms.LITERAL
            self._dispatch(tree, kind)
        elif kind == tokens.DOCTYPE:
            self._process_doctype()
        else:
            self._insert_comment(kind)
        if tree.tracer is not None and kind != tokens.END_OF_FILE:
            is_after_body = tree.mode in (
                modes.AFTER_BODY, modes.AFTER_AFTER_BODY, modes.AFTER_AFTER_FRAMESET,
            )  # fmt: skip
            tree.tracer.end_markup(tree.stack.entries[tree.stack.top].node, is_after_body)
            self._note_leftovers(tree.tracer)

    def _note_leftovers(self, tracer: Tracer) -> None:
        has_closed_form = self.tree.has_form and not self.tree.stack.form
        tracer.note_leftovers(
            self.tree.formatting, has_closed_form and self.tree.context != tags.FORM
        )

    def _dispatch(self, tree: TreeState, kind: int) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher
        if not self._is_in_foreign_element() or foreign.process(tree, kind):
            while self._apply_mode(tree, kind):
                pass

    def _apply_mode(self, tree: TreeState, kind: int) -> bool:
        mode = tree.mode
        if mode == modes.IN_BODY:
            return body.in_body(tree, kind)
        if mode == modes.IN_CELL:
            return table.in_cell(tree, kind)
        if mode == modes.IN_ROW:
            return table.in_row(tree, kind)
        if mode == modes.TEXT:
            return head.in_text(tree, kind)
        if mode == modes.IN_TABLE_BODY:
            return table.in_table_body(tree, kind)
        if mode == modes.IN_HEAD:
            return head.in_head(tree, kind)
        if mode == modes.IN_TABLE:
            return table.in_table(tree, kind)
        if mode == modes.IN_TABLE_TEXT:
            return table.in_table_text(tree)
        if mode == modes.IN_CAPTION:
            return table.in_caption(tree, kind)
        if mode == modes.IN_COLUMN_GROUP:
            return table.in_column_group(tree, kind)
        if mode == modes.IN_TEMPLATE:
            return table.in_template(tree, kind)
        if mode == modes.INITIAL:
            return head.initial(tree, kind)
        if mode == modes.BEFORE_HTML:
            return head.before_html(tree, kind)
        if mode == modes.BEFORE_HEAD:
            return head.before_head(tree, kind)
        if mode == modes.IN_HEAD_NOSCRIPT:
            return head.in_head_noscript(tree, kind)
        if mode == modes.AFTER_HEAD:
            return head.after_head(tree, kind)
        if mode in (modes.AFTER_BODY, modes.AFTER_AFTER_BODY):
            return body.after_body(tree, kind)
        return body.around_frameset(tree, kind)

    def _insert_comment(self, kind: int) -> None:
        """Comments and processing instructions differ between modes only in where they go."""
        tree = self.tree
        entries = tree.stack.entries
        parent = entries[tree.stack.top].node or tree.document
        if not self._is_in_foreign_element():
            if tree.mode == modes.AFTER_BODY:
                parent = entries[entries[0].above].node
            elif tree.mode in (modes.AFTER_AFTER_BODY, modes.AFTER_AFTER_FRAMESET):
                parent = tree.document
        is_comment = kind == tokens.COMMENT
        tree.insert_leaf(kinds.COMMENT if is_comment else kinds.PROCESSING_INSTRUCTION, parent)

    def _process_doctype(self) -> None:
        tree = self.tree
        token = tree.token
        if tree.mode != modes.INITIAL:
            tree.error("unexpected-doctype")
            return
        source = text.read_text(token.data, token.start, token.end, token.form)
        read = quirks.read_common_doctype if len(source) < 200 else quirks.read_doctype
        name, public_id, system_id, is_quirky, conforms = read(source, token.end < token.position)
        if not conforms:
            tree.error("non-conforming-doctype")
        node = tree.arena.new(kinds.DOCTYPE, 0, 0, token.begin, token.begin, forms.LITERAL)
        content.set_doctype(tree.arena, node, name, public_id, system_id)
        tree.arena.link(tree.document, node, 0)
        if tree.tracer is not None:
            tree.tracer.leaf(node, tree.document, False)
        tree.arena.info.quirks = is_quirky
        tree.mode = modes.BEFORE_HTML

    def _stop_parsing(self) -> None:
        tree = self.tree
        while tree.stack.top:
            tree.stack.pop()
        tree.stack.close(tree.document)
