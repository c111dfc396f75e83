"""Jinja compiled to plainer Python, since a library has a page for every document."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.visitor import NodeTransformer
from markupsafe import escape


@lru_cache(4096)
def escaped(text: str) -> str:
    """Most texts have nothing to escape, and finding that out is quicker than marking them as safe."""
    is_plain = not ("&" in text or "<" in text or ">" in text or '"' in text or "'" in text)
    return text if is_plain else escape(text)


class _Inlining(NodeTransformer):
    """Puts included templates and fixed messages in their places, once and not on every page."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    def visit_Include(self, node: nodes.Include) -> nodes.Node:
        assert self.environment.loader
        source = self.environment.loader.get_source(self.environment, node.template.as_const())[0]
        return nodes.Scope(self.visit(self.environment.parse(source)).body, lineno=node.lineno)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        match node:
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=message)], kwargs=[]):
                translate: Callable[[str], str] = self.environment.globals["_"]  # type: ignore[assignment]
                return nodes.TemplateData(translate(message), lineno=node.lineno)
        return self.generic_visit(node)


class PlainCompiler(CodeGenerator):
    """Only for mapsite's own templates, in which a dot reads an attribute and no call needs the context."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self.writeline(f"from operator import call; from {__name__} import escaped")
        inlined = _Inlining(self.environment).visit(node).set_environment(self.environment)
        super().visit_Template(inlined, frame)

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
