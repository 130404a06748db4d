"""This checkout as it is now, committed or not, in a repository of its own."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def commit_work_tree(sandbox, repository):
    """Make the repository's next commit hold these files and no others, less what git ignores."""
    sandbox.run("git", "rm", "-rq", "--ignore-unmatch", ".", cwd=repository)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    sandbox.run("git", "add", ".", cwd=repository)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    sandbox.run("git", *author, "commit", "-qm", "Copy", cwd=repository)
    return repository
