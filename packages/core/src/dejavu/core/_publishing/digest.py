"""The lines of the digest that may go into a committed file."""

from dejavu.core._digest.digest import project_lines
from dejavu.core._digest.model import Line, Rank
from dejavu.core._digest.recipes import known_recipes
from dejavu.core._notes.life import as_told, standing_of
from dejavu.core._publishing.lessons import QUIRK, UNKNOWN_KIND, HeldBack, Review
from dejavu.core._publishing.repository import Repository
from dejavu.core._publishing.texts import Texts
from dejavu.core._session.context import CallContext


def public_lines(context: CallContext) -> tuple[list[str], list[HeldBack]]:
    """In alphabetical order, since the digest's own changes with use. Rules are not among them."""
    service, project = context.service, context.place.project
    repository = Repository(context.workspace, context.place.worktree)
    review = Review(repository)
    recipes = {learned.key: learned for learned in known_recipes(service, project)}
    held_back = []

    def reason_against(line: Line) -> str:
        if line.rank == Rank.MACHINE:
            return QUIRK
        if line.key in recipes:
            return review.recipe(recipes[line.key])
        scoped = service.find(project, [line.key]).get(line.key)
        return review.gate(scoped.gate) if scoped else UNKNOWN_KIND

    def may_go(line: Line) -> bool:
        if line.rank in (Rank.HABIT, Rank.RULE):
            return False
        if reason := reason_against(line):
            held_back.append(HeldBack(line.key, line.text, reason))
        return not reason

    texts = [line.text for line in project_lines(context, may_go)]
    for note in context.store.notes.all(project.id):
        if note.picked and standing_of(note, service, project.id, context.checkout)[0] == "current":
            if reason := Texts(repository).prose(note.text):
                held_back.append(HeldBack(note.key, note.text, reason))
            else:
                texts.append(as_told(note))
    return sorted(map(review.from_root, texts)), sorted(held_back)
