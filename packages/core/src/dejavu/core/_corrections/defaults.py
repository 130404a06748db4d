"""The correction of a gate that has no better one."""

import re

from dejavu.core._causes.names import tool
from dejavu.core._shell import Script

# The error comes first: a test run that cannot reach its database needs no advice about tests.
_BY_ERROR = (
    (
        r"out of date|out-of-date|not up[ -]to[ -]date|\bstale\b|needs? to be (?:updated|regenerated)|re-?generate",
        "A generated file or lock file is stale. Run the step that writes it, and then check again.",
    ),
    (
        r"connection refused|ECONNREFUSED|failed to connect|could(?:n't| not) connect|cannot connect",
        "Nothing answers at that address. Check the host and port, and start the service before you try again.",
    ),
    (
        r"connect to host .* timed out|connection timed out|ETIMEDOUT",
        "That host cannot be reached from here. Try another protocol, such as HTTPS for ssh, or tell the user.",
    ),
    (
        r"\b404\b.{0,20}not found|not found.{0,20}\b404\b|\bE404\b",
        "The server has no such thing. Look up the right name or path before you ask again.",
    ),
    (
        r"could not resolve host|ENOTFOUND|name or service not known",
        "The host name does not resolve. Check its spelling, and whether this machine has a network.",
    ),
    (
        r"address already in use|EADDRINUSE|port is already allocated",
        "The port is taken. Use the server that is already running, or choose another port.",
    ),
    (
        r"\b40[13]\b.{0,20}(?:unauthorized|forbidden)|HTTP 40[13]|authentication (?:failed|required)|not logged in",
        "The credentials are missing or not enough. Ask the user; trying again will not help.",
    ),
)
_BY_FAMILY = (
    (
        r"(?:npm|pnpm|yarn|bun|pip3?|uv(?: pip)?|poetry|cargo|go|gem|bundle|brew|apt(?:-get)?) "
        r"(?:install|i|ci|add|sync|get)",
        "Check the package's name and version, and use the package manager that the project's lock file belongs to.",
    ),
    (
        r"tsc|mypy|pyright|.*\btype-?check",
        "Fix the first type error, as later ones often follow from it, before you check again.",
    ),
    (
        r"pytest|jest|vitest|mocha|rspec|phpunit|unittest|tox|\S+ (?:run )?(?:test|nextest)",
        "Read the first failing test and fix its cause. Run that test alone before the whole suite.",
    ),
    (
        r"eslint|ruff|biome|prettier|black|flake8|pylint|golangci-lint|\S+ (?:run )?(?:lint|clippy|fmt|format)",
        "Run the project's formatter or the linter's own fixer, and mend what is left, before you check again.",
    ),
    (
        r"\S+ (?:run )?(?:build|compile)",
        "Fix the first error of the build, as later ones often follow from it, before you build again.",
    ),
    (
        r"curl|wget|http",
        "Check the URL and that the service is up. Read the response before you send the request again.",
    ),
)


def default_correction(script: Script, error: str) -> str:
    """Advice for the kind of error, else for the family of the command, else a pointer to the error line."""
    for pattern, advice in _BY_ERROR:
        if re.search(pattern, error, re.IGNORECASE):
            return advice
    names = [f"{tool(step)} " for step in script.main]
    for pattern, advice in _BY_FAMILY:
        if names and all(re.match(f"(?:{pattern})[ :]", name) for name in names):
            return advice
    # The error is untrusted text: a message quotes it as data, and it must not reappear as advice.
    if error:
        return "Deal with the error that it gives, or take another way. Unchanged, it fails the same way."
    return "Find out why this call fails, or take another way, before you run it again."
