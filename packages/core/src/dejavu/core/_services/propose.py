"""The service behind `propose`."""

from dejavu.core._api.project import open_project
from dejavu.core._propose import Rule, as_yaml, propose

__all__ = ["as_yaml", "proposed_rules"]


def proposed_rules() -> list[Rule]:
    """An ast-grep rule for each of the current project's gates that can be found in a script."""
    with open_project() as project:
        rules = [propose(scoped.gate) for scoped in project.gates()]
    # A pattern can be both the project's and global.
    return list({rule["id"]: rule for rule in rules if rule}.values())
