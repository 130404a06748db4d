"""A kind of contract that import-linter lacks: a list of what may be imported from a package."""

from importlinter import Contract, ContractCheck, fields, output


class OnlyThrough(Contract):
    """`source_modules` import nothing from `package` but the `allowed` modules.

    `a.b.*` allows the children of `a.b`, and `a.b` itself.
    """

    source_modules = fields.ListField(subfield=fields.StringField())
    package = fields.StringField()
    allowed = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        closed = _with_descendants(graph, self.package)
        for expression in self.allowed:
            closed -= graph.find_matching_modules(expression) | {expression.removesuffix(".*")}
        imports = sorted(
            (importer, imported)
            for source in self.source_modules
            for importer in _with_descendants(graph, source)
            for imported in graph.find_modules_directly_imported_by(importer) & closed
        )
        return ContractCheck(kept=not imports, metadata={"imports": imports})

    def render_broken_contract(self, check):
        for importer, imported in check.metadata["imports"]:
            output.print_error(f"{importer} -> {imported}")
        output.print_error(f"\nOf {self.package}, these may be imported: {', '.join(self.allowed)}\n")


def _with_descendants(graph, package):
    return {package} | graph.find_descendants(package)
