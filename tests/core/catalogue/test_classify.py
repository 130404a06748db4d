"""A script or a task is as bad as the worst of its commands."""

import json

import pytest

from dejavu.core._project.checkout import Checkout
from dejavu.core._project.classify import classify
from dejavu.core._project.workspace import Disk
from dejavu.core._shell import parse
from tests.wired import put

SCRIPTS = {
    "test": "vitest run",
    "go": "npm run lint && npm test",
    "lint": "eslint .",
    "build": "rimraf dist && tsc -p . && cp a.css dist/ && node scripts/bundle.js",
    "pretest:db": "prisma migrate reset",
    "test:db": "jest",
    "test:snap": "jest -u",
    "test:nested": "npm run test:snap",
    "test:remote": "ssh ci ./run",
    "build:ship": "tsc",
    "build:site": "tsc && node scripts/deploy.js",
    "build:copy": "tsc && rsync -a dist/ web:/srv/dist",
    "build:src": "rm -rf src/lib && tsc",
    "build:up": "rm -rf dist/../src && tsc",
    "build:move": "tsc && mv notes.md dist/",
    "format": "prettier --write .",
    "loop": "npm run loop",
    "both": "concurrently 'npm:lint' 'npm:pretest:db'",
}
MAKEFILE = """\
-include more.mk
PY = uv run
RUN := $(PY) pytest
STEPS = lint wipe
.DEFAULT_GOAL := lint
.PHONY: test

wipe:
\t-@$(RM) -r data
test: V = 1
test: lint src/a.py
\t$(RUN) \\
\t  -q
lint: ; ruff check
finish: $(STEPS)
\t@echo done
announce: from-include
\t@echo done
check:
ifdef FRESH
\tdropdb app
endif
\tpytest
twice::
\tls
twice::
\tgit clean -fd
test-%:
\tgit reset --hard
sub:
\t$(MAKE) -C api test
"""
JUSTFILE = """\
set dotenv-load := true
alias t := test

lint:
    ruff check

[group('a')]
test filter="a:b" *flags: lint
    pytest -k {{filter}}

restore test:
    git checkout -- .

check: (restore "a") && lint

verify:
    #!/usr/bin/env bash
    rm -rf data
"""
TASKFILE = """\
version: '3'
vars:
  lint: rm -rf data
tasks:
  default:
    cmds: [go vet ./...]
  # A comment
  lint: golangci-lint run
  unit:
    desc: Run them
    sources:
      - '**/*.go'
    deps:
      - lint
    cmds:
    - task: lint
    - cmd: "go test ./..."
      silent: true
  check:
    cmds:
      - |
        go vet ./...
        git clean -fd
  "test:all":
    deps: [lint, check]
  test:
    cmds:
      - defer: docker compose down
      - cmd: |
          go test ./...
  verify:
    - cmd: |
        ls
        rm -rf data
"""
FILES = {
    "package.json": json.dumps({"scripts": SCRIPTS}),
    "apps/web/package.json": json.dumps({"name": "@shop/web", "scripts": {"test": "jest", "go": "tsc"}}),
    "libs/db/package.json": json.dumps({"name": "@shop/db", "scripts": {"test": "dropdb app && jest"}}),
    "composer.json": json.dumps({"scripts": {"qa": ["phpstan", "@fresh"], "fresh": "@php artisan migrate:fresh"}}),
    "mise.toml": '[tasks]\nwipe = "rm -r data"\nlint.run = "ruff check"\ntest = { depends = ["wipe"], run = "pytest" }',
    "pixi.toml": '[tasks]\nq.cmd = ["pytest", "-q"]\ntest = { cmd = "pytest", depends-on = ["w"] }\nw = "rm -r data"',
    "Makefile": MAKEFILE,
    "api/Makefile": "test:\n\tgit stash drop\n",
    "justfile": JUSTFILE,
    "Taskfile.yml": TASKFILE,
    "run.sh": '#!/bin/sh\nset -e\ncd api\npytest "$@"\n',
    "test.sh": "docker compose down -v\npytest\n",
    "bin/look": "#!/usr/bin/env bash\ngit status\n",
}
CASES = {
    "reads": "bin/look",
    "checks": """
        npm test; npm run go; yarn lint; pnpm eslint .; ./run.sh; sh run.sh; npm run test:missing
        pnpm --filter @shop/web test; npm -w apps/web run go; yarn workspace @shop/web go; pnpm -C apps/web go
        make; make test; make -j 4 lint test; just; just t; just test cart; task; task lint; task unit
        mise run lint; pixi run q
    """,
    "builds": "npm run build",
    "unknown": """
        npm run test:snap; npm run test:nested; npm test -- -u; npm run test:remote; npm run build:site; npm run loop
        ./run.sh --snapshot-update; make announce; make lint deploy; sudo make test; ./missing.sh
    """,
    "changes": """
        npm run lint -- --fix; npm run format; npm run build:copy; npm run build:move; npm test > report.txt
        ./run.sh --fix
    """,
    "destroys": """
        npm run test:db; npm run build:src; npm run build:up; npm run both; ./test.sh
        pnpm --filter @shop/db test; pnpm -r test; npm test --workspaces; composer qa; mise run test; pixi run test
        make finish; make check; make twice; make test-unit; make sub; make -C api test; make -f api/Makefile test
        just check; just verify; just lint verify; task check; task test:all; task test; task verify
    """,
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("effect", "lines"), CASES.items(), ids=list(CASES))
def test_tasks_are_followed_into_their_files(sandbox, effect, lines, ending):
    for name, text in FILES.items():
        put(sandbox.project / name, text.replace("\n", ending))
    checkout = Checkout(Disk(sandbox.env["PATH"]), str(sandbox.project))
    found = {step.source: classify(step, checkout, ".").effect for step in parse(lines).steps}
    assert {source: each for source, each in found.items() if each != effect} == {}
