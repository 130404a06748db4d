"""The public class that lists, explains and steers a project's gates."""

import os
from typing import Literal

from dejavu.core._api.access import Access, correction_from
from dejavu.core._api.explain import explain_call
from dejavu.core._api.values import Explanation, GateInfo
from dejavu.core._engine.pipelines import MAX_COMMAND_BYTES
from dejavu.core._errors import DejavuError
from dejavu.core._lifecycle import events
from dejavu.core._messages import one_line
from dejavu.core._model.calls import Call


class Gates:
    """The gates of the project that holds the folder `project`, and the global ones.

    `home` does what `DEJAVU_HOME` does. Each method opens the store afresh, so there is nothing to
    close. A `key` may be cut short, as long as it stays unique. Bad input, bad settings and a store
    that cannot be used raise `DejavuError`.
    """

    def __init__(self, project: str | os.PathLike[str] = ".", *, home: str | os.PathLike[str] | None = None) -> None:
        self._access = Access.of(project, home)

    def list(self, *, all: bool = False) -> tuple[GateInfo, ...]:
        """The gates, the strictest first. `all` adds patterns that are not promoted, or disabled."""
        with self._access.open() as project:
            return tuple(project.info(each) for each in project.gates() if all or each.gate.listed)

    def get(self, key: str) -> GateInfo:
        """One gate. If none here has the key, it is looked for in the other projects."""
        with self._access.open() as project:
            return project.info(project.resolve(key))

    def explain(self, command: str, *, session: str = "") -> Explanation:
        """What would happen to a shell command in `session`, or in a new one. Changes nothing."""
        if len(command.encode(errors="replace")) > MAX_COMMAND_BYTES:
            limit = MAX_COMMAND_BYTES // 1024
            raise DejavuError(f"A command of over {limit} KiB is passed through unexamined.")
        with self._access.open() as project:
            return explain_call(project, Call("bash", command, session, self._access.folder))

    def correct(self, key: str, text: str, *, author: Literal["user", "agent"] = "user") -> GateInfo:
        """Write what an agent should do instead. An agent's text never replaces a person's."""
        correction = correction_from(text, author)
        with self._access.open(write=True) as project:
            scoped = project.resolve(key)
            if author == "agent" and scoped.gate.correction.author == "user":
                refusal = f"A person wrote the correction of {scoped.gate.key}, so it stays."
                raise DejavuError(f"{refusal} Tell them your fix.")
            return project.info(project.steer(scoped, events.Corrected(correction), by=author))

    def enforce(self, key: str) -> GateInfo:
        """Put a gate in force. It may be retired, disabled, not promoted yet, or from the repository."""
        with self._access.open(write=True) as project:
            scoped = project.resolve(key)
            pattern = scoped.gate.pattern
            if pattern.ceiling == "watching":
                why = "is a file tool"
                if pattern.tool == "bash":
                    why = "is too vague to tell one call from another"
                name = f"{pattern.key} ({one_line(pattern.title, 80)})"
                raise DejavuError(f"{name} {why}, so it can only be watched.")
            return project.info(project.steer(scoped, events.Set("blocking")))

    def disable(self, key: str) -> GateInfo:
        """Silence a gate until it is enforced again."""
        with self._access.open(write=True) as project:
            return project.info(project.steer(project.resolve(key), events.Disabled()))

    def forget(self, key: str) -> GateInfo:
        """Erase a gate and its evidence, and return it as it last was. It can be learned again."""
        with self._access.open(write=True) as project:
            scoped = project.resolve(key)
            project.service.forget(scoped)
            project.service.log("forgotten", scoped, by="user")
            return project.info(scoped)
