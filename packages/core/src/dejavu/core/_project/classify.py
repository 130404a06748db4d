"""The one answer to "what does this step do?": the catalogue's, with each script read as it is now."""

from collections.abc import Iterator
from dataclasses import dataclass

from dejavu.core._catalogue import HARMLESS, VOCABULARY, Effect, Job, program_name, worst
from dejavu.core._catalogue.task_names import doing_of_task
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.tasks import Task, tasks_of
from dejavu.core._regex import regex
from dejavu.core._shell import Step, parse

_MOST_TASKS = 40
_MOST_STEPS = 200
_LONGEST_TASK = 16_000
# Of a script that does several, the first is its job.
_JOBS: tuple[Job, ...] = ("test", "lint", "types", "build", "format")
_ONLY_APPENDS = regex(r"[^>]*>>[^>]*")
_TEMPORARY = regex(r"(?i)/tmp/|\$\{?\w*te?mp(?!lat)|.*\.(?:o|a|so|pyc|class|log|out|tsbuildinfo)$")


@dataclass(frozen=True, slots=True)
class Classified:
    step: Step
    effect: Effect
    job: Job | None
    source: str
    """The file that says so: one of the catalogue, or the project's own script. Empty if nothing is known."""
    tasks: tuple[Task, ...] = ()
    """What the project's files give for the step itself."""
    inner: tuple["Classified", ...] = ()
    """The steps of those tasks."""

    @property
    def is_harmless(self) -> bool:
        return self.effect in HARMLESS and self.step.role in ("main", "filter")

    @property
    def overwrites(self) -> bool:
        """Whether something that was there may be gone afterwards."""
        if self.inner and self.step.effect == self.step.usage.effect:
            return self.effect in ("changes", "destroys") and any(each.overwrites for each in self.inner)
        only_adds = self.step.usage.has("only-adds") and self.step.writes == self.step.usage.writes
        only_adds |= self.step.usage.effect == "reads" and bool(_ONLY_APPENDS.fullmatch(self.step.source))
        return self.effect == "destroys" or (self.effect == "changes" and not only_adds)

    def walk(self) -> Iterator["Classified"]:
        """This step, and then all that it runs."""
        yield self
        for each in self.inner:
            yield from each.walk()


def classify(step: Step, checkout: Checkout, folder: str) -> Classified:
    """`folder` is where the step runs, from the checkout's root."""
    question = ("classified", step.source, step.effect, step.role, folder)
    return checkout.once(question, lambda: _Reader(checkout).classify(step, folder))


class _Reader:
    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self._read: set[Task] = set()

    def classify(self, step: Step, folder: str) -> Classified:
        usage = step.usage
        tasks = tuple(tasks_of(self._checkout, step, folder)) if usage.effect != "reads" else ()
        if not tasks:
            source = "its name" if usage.doing.by_name and usage.effect != "unknown" else usage.entry.source
            return Classified(step, step.effect, step.job, source)
        inner: list[Classified] = []
        is_whole = True
        for task in (task for task in tasks if task not in self._read):
            if len(self._read) == _MOST_TASKS or len(task.line) > _LONGEST_TASK:
                is_whole = False
                break
            self._read.add(task)
            steps = parse(task.line).steps
            is_whole &= len(steps) <= _MOST_STEPS
            inner += [self.classify(each, joined(task.folder, each.directory)) for each in steps[:_MOST_STEPS]]
        effect, job = _of_body(step, inner)
        # A redirection or `sudo` counts whatever the script does.
        own: Effect = step.effect if step.effect != usage.effect else "reads" if is_whole else "unknown"
        source = tasks[0].source or next((each.source for each in inner), "")
        source = source if worst((effect, usage.doing.at_least)) == effect else usage.entry.source
        return Classified(step, worst((effect, own, usage.doing.at_least)), job, source, tasks, tuple(inner))


def _of_body(step: Step, body: list[Classified]) -> tuple[Effect, Job | None]:
    """Where a script runs something unknown, and nothing worse, its name gives its job."""
    named, work = step.usage.doing, [each for each in body if each.step.role != "setup"]
    if step.subcommand and named.effect == "unknown" and not step.usage.known.names:
        # The project's own `./dev test`.
        named = doing_of_task(step.subcommand[-1])
    jobs = {each.job for each in work}
    if jobs - {None} or named.job or named.effect == "prepares":
        work = [each for each in work if not _only_touches_output(each)]
    effects = [each.effect for each in work]
    has_unknown = "unknown" in effects
    job = named.job if has_unknown or named.job in (*jobs, "build") else None
    job = job or next((each for each in _JOBS if each in jobs and (named.job or not has_unknown)), None)
    if has_unknown or not work or named.effect == "destroys":
        effects = [named.effect, *(each.effect for each in work if not _is_only_unfamiliar(each))]
    effect = worst(effects)
    if effect == "reads":
        return (named.effect, named.job) if named.job and named.effect in HARMLESS else (effect, None)
    return effect, job if effect in HARMLESS or named.job or job == "format" else None


def _is_only_unfamiliar(classified: Classified) -> bool:
    """Whether nothing is known of it. Of `jest -u`, `ssh` and `node deploy.js`, enough is known to be wary."""
    return classified.effect == "unknown" and not any(map(_gives_cause_for_care, classified.walk()))


def _gives_cause_for_care(classified: Classified) -> bool:
    usage = classified.step.usage
    if classified.effect in HARMLESS:
        return False
    if usage.doing.at_least == "unknown" or usage.has("remote") or usage.is_wrapped_by("privileged"):
        return True
    names = () if classified.inner else (usage.program, program_name(usage.script), *usage.subcommand)
    return any(VOCABULARY.names(kind, name) for kind in ("shipping", "destroying") for name in names)


def _only_touches_output(classified: Classified) -> bool:
    """Clearing and filling the folder of a build is part of that build."""
    step = classified.step
    if classified.inner:
        return all(each.effect in HARMLESS or _only_touches_output(each) for each in classified.inner) and (
            classified.effect not in HARMLESS
        )
    is_file_tool = step.effect in ("changes", "destroys") and not (step.subcommand or step.usage.known.language)
    # What is moved is gone from where it was.
    paths = step.writes if step.writes and not step.usage.has("removes-sources") else step.usage.given.operands
    return is_file_tool and not step.usage.has("remote") and bool(paths) and all(map(_is_output, paths))


def _is_output(path: str) -> bool:
    if ".." in path or ":" in path:
        return False
    if _TEMPORARY.match(path):
        return True
    # The `lib` of `src/lib` holds sources.
    parts = [part.strip("._") for part in path.partition("src/")[0].split("/")]
    return not path.startswith(("/", "~", "$")) and not VOCABULARY.words("output_folders").isdisjoint(parts)
