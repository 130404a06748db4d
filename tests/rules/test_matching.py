"""Which commands a rule is about, and what its `use` makes of them."""

import random

import pytest

from dejavu.core._rules.globs import path_fits
from dejavu.core._shell import parse
from tests.rules.test_spellings import judged

MEETS = {
    "npm install": [
        "npm install",
        "npm  install -D zod",
        "CI=1 sudo -u me timeout 60 /usr/bin/npm install",
        "cd a && (npm install; ls) | tail",
        'echo "$(npm install)" `npm install`',
        "bash -lc 'cd a && npm install'",
        "if true; then npm install; fi",
        "ls | xargs -n 1 npm install",
        "npm --prefix web --silent install",
        "npm --cache /tmp/c install",
        "NPM.cmd 'install'",
        "npm \\\n  install",
    ],
    "npm install lodash": ["npm install react lodash"],
    "git push --force": ["git -C a -c x=y push origin main --force", 'git push "--force"'],
    "git commit -n": ["git commit -nm x", "git commit -m x -n"],
    "git checkout -- .": ["git checkout HEAD -- ."],
    "rm -rf": ["rm -fr x", "rm -r x -f", "rm -vrf x"],
    "rm -rf /": ['rm -rf "/"', "rm / -f -r"],
    "sed -i": ["sed -i.bak s/a/b/ f", "sed -ni p f"],
    "curl -X DELETE": ["curl u -XDELETE", "curl -X DELETE u", "curl -X=DELETE u"],
    "npm publish --tag": ["npm publish --tag=next"],
    "npm publish --tag=latest": ["npm publish --tag latest"],
    "kubectl delete -n prod": ["kubectl -n prod delete pod a", "kubectl delete pod a -n prod"],
    "sudo": ["sudo ls", "env A=1 sudo -i"],
    "sudo apt install": ["sudo -E env A=1 apt -y install x"],
    "npx prisma": ["npx -y prisma@6 migrate"],
    "pip* install": ["pip3 install x", "python -m pip install x"],
    "npm run deploy*": ["npm run deploy:prod"],
    "make\u00a0ship": ["make ship"],
    "make deploy": ["make -j4 build deploy"],
    "cargo publish": ["cargo +nightly publish"],
    "./scripts/ship.sh": ["bash scripts/ship.sh", "/work/scripts/ship.sh now"],
    "HUSKY=0 git commit": ["HUSKY=0 git commit", "env HUSKY=0 git commit"],
}
MISSES = {
    "npm install": [
        "echo npm install",
        "echo 'a; npm install'",
        'git commit -m "npm install"',
        "cat <<EOF\nnpm install\nEOF",
        "cat > a.sh <<'EOF'\n$(npm install)\nEOF",
        "ls # npm install",
        "pnpm install",
        "npm install-test",
        "npm uninstall x",
        "npm run install",
        "npm --silent run install",
        "npm -w install test",
        "npm install --help",
        "command -v npm install",
        "python -c 'npm install'",
        "A='npm install'",
    ],
    "git push --force": ["git push --force-with-lease", "git stash push --force", "git push; ls --force"],
    "git commit -n": ["git commit -mnew", "git commit -m -n", 'git commit -am "-n"', "git commit -- -n"],
    "rm -rf": ["rm -r x", "rm -- -rf", "rm --rf x"],
    "find -ls": ["find . -size 1 -links 2"],
    "curl -X DELETE": ["curl -X GET u"],
    "kubectl delete -n prod": ["kubectl delete -n test pod a"],
    "sudo -i": ["sudo sed -i x f"],
    "npx prisma": ["prisma migrate", "npx eslint prisma"],
    "python2": ["python3 a.py", "python a.py"],
    "./scripts/ship.sh": ["other/ship.sh", "cat scripts/ship.sh"],
    "HUSKY=0 git commit": ["git commit"],
}


@pytest.mark.parametrize("when", MEETS)
def test_a_rule_meets_its_command_however_it_is_run(when):
    assert [line for line in MEETS[when] if not judged(line, when=when)[0]] == []


@pytest.mark.parametrize("when", MISSES)
def test_a_rule_leaves_data_and_other_commands_alone(when):
    assert [line for line in MISSES[when] if judged(line, when=when)[0]] == []


def test_an_exception_needs_all_its_words_in_the_same_step():
    lines = ["npm install -g a", "npm install -Dg a", "npm install --tag x b", "npm install b", "ls -g; npm install"]
    met = [judged(line, when="npm install", unless=["-g", "--tag b"])[0] for line in lines]
    assert met == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("when", "use", "line", "corrected"),
    [
        ("npm install", "pnpm add", "echo 'é npm install' &&  npm install a", "echo 'é npm install' &&  pnpm add a"),
        ("npm install", "pnpm add", "npm install a; sudo npm install b >log", "pnpm add a; sudo pnpm add b >log"),
        ("npm install", "pnpm add", "npm --prefix web install a", None),
        pytest.param("npm install", "pnpm add", "ls; " * 39 + "npm install a", "ls; " * 39 + "pnpm add a", id="long"),
        pytest.param("npm install", "pnpm add", "ls; " * 40 + "npm install a", None, id="too long"),
        ("npm install", "pnpm add", "bash -c 'npm install a'", None),
        ("pip install", "uv add", "python -m pip install a", None),
        ("pip install", "uv pip install", "pip -q install a", "uv pip -q install a"),
        ("git push -f", "git push --force-with-lease", "git -C a push b -f", "git -C a push b --force-with-lease"),
        ("git commit -n", "git commit", "git commit -anm x", "git commit -am x"),
        ("git commit", "git commit -s", "git commit -m x", "git commit -s -m x"),
        ("rm -rf", "trash", "rm -f a -r", "trash a"),
        ("sed -i", "sd", "sed -i.bak a b", None),
        ("npm publish --tag", "npm publish", "npm publish --tag=next", None),
        ("npm publish --tag", "npm publish", "npm publish --tag next", None),
        ("pytest", "uv run pytest", "A=1 timeout 9 pytest -q", "A=1 timeout 9 uv run pytest -q"),
        ("pytest", "uv run pytest", ".venv/bin/pytest -q", None),
        ("sudo npm", "npm", "sudo npm ci", "npm ci"),
        ("sudo npm", "npm", "sudo -u me npm ci", None),
        ("npx", "pnpm dlx", "npx cowsay hi", "pnpm dlx cowsay hi"),
        ("npm run *", "pnpm * -r", "npm run a", None),
        ("npm run *", "pnpm run *", "npm run a", "pnpm run a"),
    ],
)
def test_use_takes_the_place_of_the_matched_words_or_is_not_applied(when, use, line, corrected):
    assert judged(line, when=when, use=use) == (True, corrected)
    assert corrected is None or not judged(corrected, when=when, use=use)[0]


def test_no_line_raises_and_a_corrected_one_keeps_its_steps():
    chance = random.Random(14)
    words = [
        "npm",
        "install",
        "sudo",
        "-u",
        "-rf",
        "--",
        "rm",
        "'a b'",
        "&&",
        "$(",
        ")",
        "A=1",
        "-x=",
        "é",
        "python -m",
    ]
    rules = [("npm install", "pnpm add"), ("rm -rf", "trash"), ("sudo *", "doas")]
    corrections = 0
    for _ in range(1_500):
        line = " ".join(chance.choices(words, k=chance.randint(1, 5)))
        when, use = chance.choice(rules)
        line = chance.choice([line, f"{when} {line}"])
        if corrected := judged(line, when=when, use=use)[1]:
            corrections += 1
            assert len(parse(corrected).steps) == len(parse(line).steps), line
    assert corrections > 100


@pytest.mark.parametrize(
    ("glob", "inside", "outside"),
    [
        ("*.lock", "a/b/uv.lock", "uv.locked"),
        ("src/gen/**", "src/gen/a/b.py", "lib/src/gen/a.py"),
        ("src/**/*_pb2.py", "src/a_pb2.py", "a_pb2.py"),
        ("dist/", "web/dist/a.js", "distant/a.js"),
        ("./src/*.py", "src/a.py", "src/a/b.py"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/i/page.tsx"),
    ],
)
def test_paths(glob, inside, outside):
    assert (path_fits(glob, inside), path_fits(glob, outside)) == (True, False)
