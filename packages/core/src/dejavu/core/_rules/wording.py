"""A rule as sentences."""

from dejavu.core._model.rules import Rule


def instruction(rule: Rule) -> str:
    """All that the rule asks, for a reader who has not made the call."""
    exceptions = " or ".join(f"`{each}`" for each in rule.unless)
    if rule.when:
        unless = f", except with {exceptions}" if exceptions else ""
        demand = f"Use `{rule.use}`, not `{rule.when}`" if rule.use else f"Do not run `{rule.when}`"
    else:
        unless = f", except {exceptions}" if exceptions else ""
        demand = f"Do not {rule.tool} `{rule.path}`"
    if rule.action == "note" and rule.say and not rule.use:
        return f"About `{rule.title}`{unless}: {rule.say}"
    return f"{demand}{unless}. {rule.say}".rstrip()
