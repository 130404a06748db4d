"""Every check of the project. `python3 tests/run.py [nox arguments]` runs them on a machine with only Python."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint", "tests"]

PYPROJECT = nox.project.load_toml("pyproject.toml")
RELEASE_ONLY = ("build", "packaging", "plugins", "oldest", "stress", "powershell")
# The slow tests stand together, so a worker that is given them in advance would be left to finish alone.
IN_PARALLEL = ("-n", "auto", "--dist", "worksteal")
PEER_HOOK = "cc-safety-net@2.4.5"


def find_pythons() -> dict[str, str]:
    """Each supported Python here, by version. Each is tried, since a pyenv shim can be on PATH and not run."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    found = {f"3.{sys.version_info.minor}": sys.executable}
    for version in (f"3.{minor}" for minor in range(11, 20) if minor != sys.version_info.minor):
        for program in (shutil.which(f"python{version}"), *pyenv.glob(f"versions/*/bin/python{version}")):
            if program and subprocess.run([program, "-c", ""], capture_output=True).returncode == 0:
                found[version] = str(program)
                break
    return found


def install(session: nox.Session, *groups: str) -> None:
    """Install the project from this folder, with these dependency groups."""
    # Without bytecode, every process and every worker compiles all that it imports.
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    session.install("-e", ".", *nox.project.dependency_groups(PYPROJECT, *groups))


def install_from_conda(session: nox.Session, *arguments: str) -> Path:
    """Install packages from conda-forge into a folder of this session's, and return it."""
    if not shutil.which("micromamba"):
        session.error("This session needs micromamba: see https://mamba.readthedocs.io")
    folder = Path(session.virtualenv.location, "conda")
    create = ("micromamba", "create", "--quiet", "--yes", "--prefix", str(folder), "--channel", "conda-forge")
    session.run_install(*create, *arguments, external=True)
    return folder


def install_hosts(session: nox.Session, *names: str) -> None:
    """Install the pinned hosts from npm into this session's environment: those named, or all."""
    folder = Path(session.virtualenv.location)
    manifest = json.loads(Path("tests/live/package.json").read_text())
    if names:
        manifest["dependencies"] = {name: manifest["dependencies"][name] for name in names}
    (folder / "package.json").write_text(json.dumps(manifest))
    npm = ("npm", "--prefix", str(folder))
    session.run(*npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", external=True)
    # These install scripts start their hosts, which must not see the real home.
    bare = {"HOME": str(folder), "PATH": os.environ["PATH"], "npm_config_offline": "true"}
    scripted = [name for name in manifest["allowScripts"] if name in manifest["dependencies"]]
    session.run(*npm, "rebuild", *scripted, env=bare, include_outer_env=False, external=True)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types, layers and workflows."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run(
        "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32", "packages/core/src/dejavu/core/_hook"
    )
    session.run("lint-imports")
    if shutil.which("actionlint"):
        session.run("actionlint", external=True)


@nox.session
@nox.parametrize("python", [nox.param(path, id=version) for version, path in find_pythons().items()])
def tests(session: nox.Session) -> None:
    """Run the unit and end-to-end tests."""
    install(session, "test")
    session.run("pytest", *IN_PARALLEL, *session.posargs)


@nox.session
def oldest(session: nox.Session) -> None:
    """Run the same tests on SQLite 3.34 and the lowest declared version of each dependency. Needs micromamba and cc."""
    install(session, "test")
    session.install("uv")
    lowest = ("--resolution", "lowest-direct", "--upgrade", "--only-binary", ":all:")
    session.run_install("uv", "pip", "install", "--quiet", *lowest, *PYPROJECT["project"]["dependencies"])
    sqlite = install_from_conda(session, "--no-deps", "sqlite=3.34")
    session.run("python", "tests/oldest/load_sqlite.py", str(sqlite))
    session.run("pytest", "tests/oldest")
    session.run("pytest", *IN_PARALLEL, *session.posargs)


@nox.session
def stress(session: nox.Session) -> None:
    """Run the fault tests at full size: 1,000 parallel failures, 200 kills, 100,000 calls."""
    install(session, "test")
    session.run("pytest", *IN_PARALLEL, "-m", "stress", "-rP", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Time the hook. `-- recall`, `-- learn` or `-- first_sight` times those instead. Options may follow the name."""
    name, *options = session.posargs or ["hooks"]
    # From a wheel, as users have it, with its bytecode compiled.
    session.env["UV_COMPILE_BYTECODE"] = "1"
    session.install(".", "pip", *nox.project.dependency_groups(PYPROJECT, "test"))
    if name == "hooks":
        peer = Path(session.create_tmp())
        session.run("npm", "install", "--ignore-scripts", "--prefix", str(peer), PEER_HOOK, external=True, silent=True)
        options.insert(0, str(peer / "node_modules/.bin/cc-safety-net"))
    session.run("python", "-m", f"tests.benchmarks.{name}", *options)


@nox.session
def build(session: nox.Session) -> None:
    """Make every sdist, and from it its wheel, in dist/. On a tag, the version has to be the tag's."""
    session.install("build", "hatchling", "twine")
    shutil.rmtree("dist", ignore_errors=True)
    for folder in (Path(), Path("installers"), *sorted(Path("packages").iterdir())):
        session.run("python", "-m", "build", "--no-isolation", "--outdir", "dist", str(folder), silent=True)
    session.run("twine", "check", "--strict", *map(str, Path("dist").iterdir()))
    versions = {wheel.name.split("-")[1] for wheel in Path("dist").glob("*.whl")}
    if os.environ.get("GITHUB_REF_TYPE") == "tag":
        versions.add(os.environ["GITHUB_REF_NAME"].removeprefix("v"))
    if len(versions) > 1:
        session.error(f"There must be one version, and there are {', '.join(sorted(versions))}.")


@nox.session(requires=["build"])
def packaging(session: nox.Session) -> None:
    """Install dejavu as users do, away from this folder: from wheels, from git, with pipx and by the bootstrap."""
    install(session, "test")
    session.install("pip", "pipx")
    session.run("pytest", "-n", "2", "tests/packaging", *session.posargs)


@nox.session
def bootstrap(session: nox.Session) -> None:
    """Run the one test of `packaging` that follows the README: install, upgrade and uninstall by the bootstrap."""
    install(session, "test")
    session.run("pytest", "tests/packaging", "-k", "test_the_bootstrap_installs", *session.posargs)


def replay_traces(session: nox.Session, traces: Path, *flags: str) -> str:
    """Replay each trace once. Returns a command for the scorers, which prints the decisions for the trace `{}`."""
    folder = Path(session.create_tmp(), "".join(flags)).resolve()
    for trace in traces.glob("*.jsonl.gz"):
        decisions = folder / trace.relative_to(trace.anchor)
        decisions.parent.mkdir(parents=True, exist_ok=True)
        with decisions.open("w") as file:
            session.run("dejavu", "replay", *flags, str(trace), stdout=file, stderr=None, log=False)
    return shlex.join(["cat", f"{folder}{{}}"])


@nox.session
def accuracy(session: nox.Session) -> None:
    """Replay real agent traces and hold the decisions to their bounds: `nox -s accuracy -- TRACE_DIR`."""
    if len(session.posargs) != 1:
        session.error("Name the folder of traces: nox -s accuracy -- TRACE_DIR")
    install(session)
    traces = Path(session.invoked_from, session.posargs[0]).resolve()
    replay = replay_traces(session, traces, "--decisions")
    with_autofix = replay_traces(session, traces, "--decisions", "--autofix", "--digests")
    checks = (
        (("score_replay.py", traces, replay), {"wrong_per_1000": (0, 0.15)}),
        (("score_replay.py", traces, with_autofix), {"wrong_per_1000": (0, 0.15)}),
        (
            ("score_lessons.py", traces, traces / "lessons.tsv", with_autofix),
            {"early": (0.65, 1), "prevented": (0.4, 1)},
        ),
    )
    for (scorer, *arguments), bounds in checks:
        command = ("python", f"tests/benchmarks/{scorer}", *map(str, arguments), "--json")
        figures = json.loads(str(session.run(*command, silent=True, stderr=None)))
        session.log(json.dumps(figures))
        for name, (least, most) in bounds.items():
            if not least <= figures[name] <= most:
                session.error(f"{name} is {figures[name]:.2f}, and must be from {least} to {most}.")


@nox.session
def contract(session: nox.Session) -> None:
    """Run one set of scenarios in each host's own install, through the command that its installer wrote."""
    install(session, "test")
    session.install("uv")
    session.run("pytest", "tests/contract", *session.posargs)


@nox.session
def compatibility(session: nox.Session) -> None:
    """Install each earlier release from git's history, use it, upgrade it in place, and run what worked with it."""
    install(session, "test")
    session.install("pip", "uv")
    session.run("pytest", "tests/compatibility", *session.posargs)


@nox.session
def examples(session: nox.Session) -> None:
    """Run the examples in their real frameworks, with a scripted model."""
    install(session, "examples")
    session.run("pytest", "--import-mode=prepend", "examples", *session.posargs)


def run_live_tests(session: nox.Session, *arguments: str) -> None:
    install(session, "test")
    session.install("mcp>=2.4", "pip", "uv")
    install_hosts(session)
    folder = Path(session.virtualenv.location)
    # The tests have no network, and dejavu is built and installed from these.
    needs = (*PYPROJECT["project"]["dependencies"], *PYPROJECT["build-system"]["requires"])
    session.run("pip", "download", "--dest", str(folder / "wheelhouse"), *needs, silent=True)
    session.run("python", "tests/live/offline.py", "pytest", "-n", "2", "--dist", "worksteal", "tests/live", *arguments)


@nox.session
def live(session: nox.Session) -> None:
    """Drive the real hosts with a scripted model. Needs Node.js 20 or newer."""
    run_live_tests(session, *session.posargs)


@nox.session
def plugins(session: nox.Session) -> None:
    """Install the plugin with each real host's own command. Needs Node.js 20 or newer."""
    run_live_tests(session, "-m", "release", *session.posargs)


@nox.session
def powershell(session: nox.Session) -> None:
    """Run each hook command for Windows in PowerShell, and Claude Code with that shell. Needs Node.js 20 or newer."""
    install(session, "test")
    install_hosts(session, "@anthropic-ai/claude-code")
    path = os.environ["PATH"]
    if not shutil.which("pwsh"):
        path += os.pathsep + str(install_from_conda(session, "powershell") / "bin")
    tests = ("pytest", "-n", "2", "tests/powershell", *session.posargs)
    session.run("python", "tests/live/offline.py", *tests, env={"PATH": session.bin + os.pathsep + path})


@nox.session(venv_backend="none", requires=RELEASE_ONLY)
def release(session: nox.Session) -> None:
    """Run the checks that only a release needs, which `.ci/run` leaves out, and leave the packages in dist/."""


@nox.session
def wine(session: nox.Session) -> None:
    """Run tests/windows and its benchmark with a Python for Windows. Needs Wine, binutils and micromamba."""
    session.install("uv")
    session.run("python", "tests/windows/wine.py", str(Path(session.virtualenv.location, "wine")), *session.posargs)
