"""Jinja compiled to plainer Python, since a library has a page for every document."""

from functools import lru_cache
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import escape

from mapsite.render.inlining import inlined


@lru_cache(4096)
def escaped(text: str) -> str:
    """Most texts have nothing to escape, and finding that out is quicker than marking them as safe."""
    is_plain = not ("&" in text or "<" in text or ">" in text or '"' in text or "'" in text)
    return text if is_plain else escape(text)


class PlainCompiler(CodeGenerator):
    """Only for mapsite's own templates, in which a dot reads an attribute and no call needs the context."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self.writeline(f"from operator import call; from {__name__} import escaped")
        # For the other pages, inlining would take longer than it saves.
        is_many = self.name == "document.html"
        super().visit_Template(inlined(node, self.environment) if is_many else node, frame)

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("(escaped(value) if type(value := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is str else value if type(value) is Markup else")
        self.write(" str(value) if type(value) is int else escape(value))")
