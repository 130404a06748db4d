import json
from dataclasses import replace

import pytest

from dejavu.core._model.calls import Abilities
from dejavu.core._settings import Settings

SCRIPTS = {
    "dev": "vite",
    "dev-setup": "node setup.js",
    "serve": "node cli.js --help",
    "build": "tsc && vite build",
    "start": "npm run build && cross-env PORT=1 next start",
    "predemo": "npm run dev",
    "demo": "echo done",
    "test": "jest --watchAll",
    "both": 'concurrently -n a,b "npm:dev" "node api.js"',
    "e2e": 'concurrently -k "npm:dev" "playwright test"',
    "all": "run-p build dev",
    "race": "run-p --race build dev",
    "smoke": "vite & sleep 3; kill $!",
    "loop": "npm run loop && npm run loop",
    "web": "cd apps/web && npm run go",
    "apps": "turbo run dev --filter=web",
    "broken": 3,
}
MAKEFILE = (
    "run: build\n\t@echo go\n\tuvicorn app:api \\\n\t  --port $(PORT)\n\nup:\n\tdocker compose up $(FLAGS)\n"
    "dev:\n\tpip install -e .\n"
)


@pytest.fixture
def shop(world):
    (world.project / "apps/web/src").mkdir(parents=True)
    files = {
        "package.json": json.dumps({"scripts": SCRIPTS, "devDependencies": {"vite": "6"}}),
        "apps/web/package.json": json.dumps({"name": "@shop/web", "scripts": {"go": "astro dev", "dev": "tsc"}}),
        "deno.json": json.dumps({"tasks": {"dev": "deno run --watch main.ts"}}),
        "turbo.json": json.dumps({"tasks": {"dev": {"persistent": True}, "serve": {}}}),
        "Makefile": MAKEFILE,
        "justfile": "docs:\n    mkdocs serve\n",
    }
    for name, text in files.items():
        (world.project / name).write_text(text)
    return world


NEVER_RETURN = """
npm run dev
npm run dev -- --port 4000
npm run -s dev 2>&1
npm start
npm test
npm run demo
npm run both
npm run all
npm run web
npm run apps
pnpm dev
yarn dev --host
yarn vite
bun run dev
npm --prefix apps/web run go
npm run go -w apps/web
pnpm --filter @shop/web go
yarn workspace @shop/web go
cd apps/web/src && npm run go
deno task dev
make run
just docs
npm install && npm run dev
nohup npm run dev > dev.log 2>&1
npm run dev 2>&1 | tee dev.log
npm run dev | grep -i error | tail -5
npm run dev & wait
bash -c 'npm run dev'
npx vite --port 3000 --host
./node_modules/.bin/vite preview
npx tsc --noEmit -w
npx vite build --watch
node --watch server.js
uv run uvicorn app:api --reload
python3 -m http.server -d site 8000
python -m http.server $PORT
python manage.py runserver 0.0.0.0:8000
flask --app shop run -h 0.0.0.0
celery -A shop worker
bundle exec rails s
php artisan serve
php -S localhost:8000
./gradlew bootRun
cargo watch -x build
docker compose -f compose.dev.yml up --build
kubectl -n shop port-forward svc/db 5432
kubectl get pods -w
tail -n 20 -f app.log
"""
RETURN = """
npm run dev-setup
npm run serve
npm run build
npm run e2e
npm run race
npm run smoke
npm run loop
npm run broken
npm run missing
npx turbo serve
npx turbo run dev --dry
npm run
npm dev
npm run dev --help
npm run dev -- --help
npm run dev --workspaces
npm test -- --watchAll=false
npm install vite
pnpm add vite
pnpm --filter other dev
bun test
cd apps/web && npm run dev
cd gone && npm run dev
cd $APP && npm run dev
make dev
make up
make -n run
npm run dev &
npm run dev > dev.log 2>&1 & sleep 3; curl localhost:5173
npm run dev & sleep 3; kill %1; wait
(npm run dev &)
(sleep 5; pkill vite) & npm run dev
timeout 10 npm run dev
timeout 10 bash -c 'cd . && npm run dev'
setsid -f npm run dev
tmux new -d -s web 'npm run dev'
screen -dm npm run dev
npm run dev 2>&1 | head -20
npm run dev | tee log | grep -m1 ready
tail -f app.log | sed '/ready/q'
tail -f app.log | while read line; do break; done
grep -q ready <(tail -f app.log)
curl -s localhost:5173 || npm run dev
until curl -s localhost:5173; do sleep 1; done
start() { npm run dev; }
echo npm run dev
grep -rn 'npm run dev' docs
git commit -m "document npm run dev"
which uvicorn
command -v vite
vite build
vite --version
vite -h
npx vitest
uvicorn
gunicorn -D app:api
dotnet watch --list
python app.py
python serve.py --watch
node cli.js --watch
bun run lint --watch
jupyter server list
rails server -d
redis-server redis.conf
docker compose up -d
docker compose up migrate
docker compose up --abort-on-container-exit
docker compose -f compose.test.yml up
docker logs -f job
kubectl apply -f pod.yml
gh run watch
tail --pid 7 -f app.log
"""


def test_what_never_returns_is_denied_at_first_sight(shop):
    commands = NEVER_RETURN.strip().splitlines()
    assert [command for command in commands if shop.attempt(command, command).action != "deny"] == []


def test_what_may_return_is_left_alone(shop):
    commands = [*RETURN.strip().splitlines(), "cat > run.sh <<'EOF'\nnpm run dev\nEOF"]
    assert [command for command in commands if shop.attempt(command, command).action != "none"] == []


def test_the_denial_gives_the_way_of_the_host_and_is_logged(shop):
    abilities = Abilities(background="Make the same call with `detach: true`.")
    message = shop.keeper.before(shop.call("npm run dev; curl localhost"), abilities).message
    assert "CORRECTION: Run it in the background. Make the same call with `detach: true`. Give the steps" in message
    assert "It runs `vite`, which" in message
    [event] = shop.events("reminded")
    assert (event["via"], event["pattern"]) == ("guard", "npm run dev")


def test_a_watcher_is_told_how_to_run_once(shop):
    message = shop.attempt("npx tsc --watch").message
    assert "2>&1 &`" in message
    assert "run `tsc` without `--watch`" in message


def test_a_retry_runs_and_the_next_session_is_told_again(shop):
    actions = [shop.attempt("npm run dev", session).action for session in ("one", "one", "two")]
    assert actions == ["deny", "none", "deny"]


@pytest.mark.parametrize(
    ("retry", "action"), [("npm run dev", "none"), ("npm run dev &", "deny"), ("npm run dev | tail", "deny")]
)
def test_a_step_that_returned_after_all_is_left_alone_in_that_project(shop, retry, action):
    shop.attempt("npm run dev", "one")
    shop.succeed(retry, "one")
    assert shop.attempt("npm run dev", "two").action == action


def test_a_framework_script_that_the_session_wrote_is_not_judged_by_its_name(shop):
    shop.edit("manage.py")
    shop.edit("package.json")
    assert shop.attempt("python manage.py runserver").action == "none"
    assert shop.attempt("python manage.py runserver", "other").action == "deny"
    assert shop.attempt("npm run dev").action == "deny"


def test_a_server_is_found_at_the_end_of_a_large_package_file(world):
    dependencies = {f"package-{number}": "^1.2.3" for number in range(80_000)}
    (world.project / "package.json").write_text(json.dumps({"dependencies": dependencies, "scripts": {"go": "vite"}}))
    assert world.attempt("npm run go").action == "deny"


def test_an_override_runs(shop):
    assert shop.attempt("npm run dev # dejavu:proceed").action == "none"
    assert len(shop.events("override")) == 1


@pytest.mark.parametrize(
    ("fields", "abilities", "action"),
    [
        ({"background": True}, Abilities(), "none"),
        ({"timeout": 15}, Abilities(), "none"),
        ({"timeout": 120}, Abilities(), "deny"),
        ({}, Abilities(waits=False), "none"),
    ],
)
def test_only_a_call_that_would_be_waited_for_is_denied(shop, fields, abilities, action):
    assert shop.keeper.before(replace(shop.call("npm run dev"), **fields), abilities).action == action


@pytest.mark.parametrize(
    ("command", "action"),
    [
        ("npm run dev &", "deny"),
        ("nohup npm run dev & sleep 2; curl localhost", "deny"),
        ("npm run dev > /tmp/server.log 2>&1 &", "none"),
        ("(npm run dev &) &>/dev/null", "none"),
        ("npm run dev & sleep 2; kill %1", "none"),
        ("trap 'kill 0' EXIT; npm run dev & sleep 2", "none"),
        ("npm run dev | head -5 &", "none"),
        ("timeout 5 npm run dev &", "none"),
    ],
)
def test_an_ampersand_is_not_enough_in_a_host_that_waits_for_the_output(shop, command, action):
    assert shop.keeper.before(shop.call(command), Abilities()).action == "none"
    assert shop.keeper.before(shop.call(command), Abilities(waits_for_output=True)).action == action


@pytest.mark.parametrize(
    ("settings", "action"), [({"guards": False}, "none"), ({"mode": "observe"}, "none"), ({"mode": "notes"}, "note")]
)
def test_settings(shop, settings, action):
    shop.settings = Settings(**settings)
    decision = shop.attempt("npm run dev")
    assert decision.action == action
    assert "was not run" not in decision.message


@pytest.mark.parametrize("content", [None, "", "{", "[]", '{"scripts": []}', "[" * 100_000], ids=range(6))
def test_a_script_that_cannot_be_read_is_not_guessed_from_its_name(world, content):
    if content is not None:
        (world.project / "package.json").write_text(content)
    assert [world.attempt(command).action for command in ("npm run dev", "pnpm serve", "yarn watch")] == ["none"] * 3


def test_files_saved_on_windows_read_the_same(world):
    (world.project / "package.json").write_bytes(b'\xef\xbb\xbf{\r\n"scripts": {"dev": "vite"}}\r\n')
    (world.project / "Makefile").write_bytes(b"\xef\xbb\xbf" + MAKEFILE.replace("\n", "\r\n").encode())
    assert [world.attempt(command).action for command in ("npm run dev", "make run")] == ["deny"] * 2
