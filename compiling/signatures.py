"""Gives compiled classes a signature that `inspect.signature` and `help` can read.

CPython reads the signature of a compiled function or class from the first line of its docstring.
Cython's "clinic" format writes that line for functions and methods, but not for classes.
"""

from Cython.Compiler import AutoDocTransforms
from Cython.Compiler.StringEncoding import EncodedString

_END_OF_SIGNATURE = "\n--\n\n"


class _EmbedClassSignature(AutoDocTransforms.EmbedSignature):
    def visit_DefNode(self, node):
        node = super().visit_DefNode(node)
        is_constructor = node.name == "__init__" and node.entry.is_special
        if is_constructor and self.current_directives["embedsignature"]:
            signature = node.entry.doc.partition(_END_OF_SIGNATURE)[0]
            arguments = signature.removeprefix("__init__($self").removeprefix(", ")
            scope = self.class_node.entry.type.scope
            signature = f"{self.class_name}({arguments}"
            scope.doc = EncodedString(self._embed_signature(signature, scope.doc))
        return node


def embed_class_signatures() -> None:
    """Cython has no setting for this, so its step that embeds signatures is replaced."""
    AutoDocTransforms.EmbedSignature = _EmbedClassSignature
