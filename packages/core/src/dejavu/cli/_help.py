"""The help: commands grouped by what people want to do, each with an example."""

from typing import Any

from typer.core import TyperGroup

from dejavu.core._services.text import program_name

GROUPS: dict[str, dict[str, str]] = {
    "Every day": {
        "how": "how test",
        "review": "review",
        "rule": "rule add 'npm install' --use 'pnpm add'",
        "note": "note 'Ask Sam before you change the schema.'",
        "report": "report --all --html report.html",
        "pause": "pause 1h",
        "resume": "resume",
    },
    "Set it up": {
        "install": "install claude",
        "learn": "learn --since 30d",
        "demo": "demo",
        "autofix": "autofix on",
        "statusline": "statusline",
        "status": "status",
        "doctor": "doctor --repair",
        "uninstall": "uninstall --dry-run",
    },
    "See what it knows, and why": {
        "explain": "explain 'python app.py'",
        "digest": "digest",
        "gates": "gates --all",
        "recipes": "recipes --all",
        "notes": "notes --all",
        "show": "show 9955",
        "log": "log --limit 10",
    },
    "Change what it knows": {
        "correct": "correct 9955 'Use uv run python.'",
        "disable": "disable 9955",
        "enforce": "enforce 9955",
        "forget": "forget 9955",
    },
    "Work in a team": {
        "share": "share --dry-run",
        "trust": "trust",
        "export": "export AGENTS.md",
        "propose": "propose --write rules",
    },
    "Seldom needed": {
        "recall": "recall scan 'why did we pick Postgres'",
        "import": "import --dry-run",
        "replay": "replay trace.jsonl",
        "engine": "engine status",
    },
}
"""The first example of a group is that of the group."""


class GroupedCommands(TyperGroup):
    # Typer's own Click has no public names for the types of these arguments.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, examples in GROUPS.items():
            room = formatter.width - width - 4
            rows = [(name.ljust(width), self.commands[name].get_short_help_str(room)) for name in examples]
            with formatter.section(title):
                formatter.write_dl(rows)
                formatter.write_text(f"$ {program_name()} {next(iter(examples.values()))}")

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        command = super().get_command(ctx, cmd_name)
        for examples in GROUPS.values():
            if command and cmd_name in examples:
                command.epilog = f"Example: {ctx.find_root().info_name} {examples[cmd_name]}"
        return command
