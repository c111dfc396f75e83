"""A template with its parents, includes, macros and fixed messages put in their places."""

from collections.abc import Callable, Iterator
from itertools import groupby

from jinja2 import Environment, nodes
from jinja2.visitor import NodeTransformer


def _names(node: nodes.Node, *contexts: str) -> set[str]:
    return {name.name for name in node.find_all(nodes.Name) if name.ctx in contexts}


class _Inlining(NodeTransformer):
    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.blocks: dict[str, nodes.Block] = {}
        self.macros: dict[str, nodes.Macro] = {}

    def _parsed(self, name: nodes.Expr) -> nodes.Template:
        assert self.environment.loader
        source = self.environment.loader.get_source(self.environment, name.as_const())[0]
        return self.environment.parse(source)

    def visit_Template(self, node: nodes.Template) -> nodes.Node:
        self.blocks = {block.name: block for block in node.find_all(nodes.Block)} | self.blocks
        if not (extends := node.find(nodes.Extends)):
            return self.generic_visit(node)
        parent = self._parsed(extends.template)
        unshown = nodes.Extends | nodes.Block | nodes.Output
        parent.body[:0] = [own for own in node.body if not isinstance(own, unshown)]
        return self.visit_Template(parent)

    def visit_Block(self, node: nodes.Block) -> nodes.Node:
        return self.generic_visit(nodes.Scope(self.blocks[node.name].body))

    def visit_Include(self, node: nodes.Include) -> nodes.Node:
        return self.generic_visit(nodes.Scope(self._parsed(node.template).body))

    def visit_Import(self, node: nodes.Import) -> nodes.Node:
        (module := _Inlining(self.environment)).visit(self._parsed(node.template))
        self.macros |= {f"{node.target}.{name}": macro for name, macro in module.macros.items()}
        return node

    def visit_Macro(self, node: nodes.Macro) -> nodes.Node:
        self.macros[node.name] = node
        return self.generic_visit(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        match node:
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=message)], kwargs=[]):
                translate: Callable[[str], str] = self.environment.globals["_"]  # type: ignore[assignment]
                return nodes.TemplateData(translate(message))
        return self.generic_visit(node)

    def _macro_of(self, node: nodes.Expr) -> nodes.Macro | None:
        match node:
            case nodes.Call(node=nodes.Name(name=name), kwargs=[]):
                return self.macros.get(name)
            case nodes.Call(node=nodes.Getattr(node=nodes.Name(name=module), attr=name), kwargs=[]):
                return self.macros.get(f"{module}.{name}")
        return None

    def _outputs(self, shown: list[nodes.Expr]) -> Iterator[nodes.Node]:
        for macro, run in groupby(shown, self._macro_of):
            if not macro:
                yield nodes.Output(list(run))
                continue
            for call in run:
                assert isinstance(call, nodes.Call)
                defaults = macro.defaults[len(macro.defaults) - len(macro.args) + len(call.args) :]
                yield nodes.With(macro.args, call.args + defaults, macro.body)

    def visit_Output(self, node: nodes.Output) -> list[nodes.Node]:
        return list(self._outputs(list(map(self.visit, node.nodes))))


class _Pruning(NodeTransformer):
    def __init__(self, used: set[str]) -> None:
        self.used = used

    def visit_Import(self, node: nodes.Import) -> nodes.Node | None:
        return node if node.target in self.used else None


def inlined(template: nodes.Template, environment: Environment) -> nodes.Template:
    whole: nodes.Template = _Inlining(environment).visit(template)
    used = _names(whole, "load")
    _Pruning(used).visit(whole)
    # Named at the top, a variable is looked up once, and not on each turn of a loop.
    given = [nodes.Name(name, "load") for name in sorted(used - _names(whole, "store", "param"))]
    whole.body.insert(0, nodes.If(nodes.Const(False), list(map(nodes.ExprStmt, given)), [], []))
    whole.set_lineno(1).set_environment(environment)
    return whole
