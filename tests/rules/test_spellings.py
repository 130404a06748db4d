"""A rule means the command however it is spelled, and nothing that only looks like it."""

import re
from pathlib import Path

import pytest

from dejavu.core._rules.matching import index_name, match_script
from dejavu.core._rules.reading import rule_from
from dejavu.core._rules.rewriting import rewritten
from dejavu.core._shell import parse

# Under each rule, `+` marks a line that it meets and `-` one that it does not. `>` starts a PowerShell line.
CASES = r"""
git push --force
+ git push -uf origin x
+ git -c a=b --no-pager push origin +HEAD:refs/heads/x
+ ssh -p 22 box 'cd app && git push -f'
+ ssh box <<EOF⏎git push -f⏎EOF
+ eval "git push -f"
+ echo 'git push -f' | sh
+ bash <<< 'git push -f'
+ git submodule foreach --recursive 'git push -f'
+ git rebase --exec 'git push -f' main
+ flock /tmp/l -c 'git push -f'
+ docker exec -u me app sh -c "git push -f"
+ kubectl exec pod -c app -- git push -f
+ find . -name .git -execdir git push -f \;
+ watch -n 5 git push -f
+ gosu app rtk proxy git push -f
+ tmux new -d -s a 'git push -f'
+ docker container exec -u me app git push -f
+ sshpass -p a ssh box git push -f
+ cat <<A <<B; git push -f⏎a⏎A⏎b⏎B
+ git push -f && git push --help
+ cat > a.md <<EOF⏎Never "run" `git push -f`⏎EOF
- cat > a.md <<EOF⏎Never run \`git push -f\` on $(hostname)⏎EOF
- cat > a.md <<'EOF'⏎Never run `git push -f`⏎EOF
+ pwsh -Command "try { git push -f } catch {}"
+ > if (Test-Path .git) { git push -f } else { exit 1 }
+ > foreach ($r in $all) { $out = & "C:\Program Files\Git\git.exe" push -f $r }
+ > ls | % { git -C $_ push -f }
- git push -nf
- git push --force -h
- git help push --force
- git push -o +x origin main
- git push --force-if-includes --force-with-lease
- cat > a <<EOF; ls⏎git push -f⏎EOF
- ssh box cat <<EOF⏎git push -f⏎EOF
- ssh box "echo 'git push -f'"
- echo 'git push -f' | sh -n
- echo 'git push -f' | bash check.sh
- > Write-Host 'try { git push -f }' # git push -f
- > $a = @"⏎git push -f⏎"@; <# git push -f #> ls
git push -f
+ git push --force
git push --delete
+ git push origin :old
git push origin main
+ git push -u origin +x:refs/heads/main
- git push origin main:review
git commit --no-verify
+ git commit -m x --no-verif
- git commit -Sn -m x
- git commit -m 'x' -- -n
git branch -D
+ git branch --delete -f x
- git branch -d x
git checkout -- .
+ git checkout .
- git checkout main
git stash push
+ git stash -u
- git stash list
git commit *co-authored-by*
+ git commit -F - <<EOF⏎Fix⏎⏎Co-Authored-By: A⏎EOF
+ git commit --message='Co-authored-by: A'
- git log --grep Co-Authored-By
rm -rf dist
+ rm --recursive --force ./dist/
+ ls | xargs -0 rm -Rf dist
- rm -rf distant
- git rm -rf dist
rm -rf ~
+ rm -rf "$HOME"/*
- rm -rf $HOME/.cache
gradle publish
+ ./gradlew :app:publish
php bin/console cache:clear
+ bin/console cache:clear
npm install
+ npm --loglevel silent i
+ npm --unknown value isntall x
+ npx concurrently 'npm i' ls
+ corepack npm i
- npm init
- npm i --dry-run
npm install lodash
+ npm i lodash@4
- npm i lodash-es
npm run deploy
+ npm run-script deploy --dry-run
- npm run deploy -- --dry-run
npm test
+ npm t
+ npm run test
- npm run test:unit
pnpm run deploy:prod
+ pnpm -F web deploy:prod
pnpm add
+ pnpm i zod
- pnpm i
yarn install
+ yarn --frozen-lockfile
- yarn --version
- yarn test
yarn
+ yarn test
npx prisma migrate reset
+ pnpm prisma migrate reset
+ node_modules/.bin/prisma migrate reset --force
- prisma migrate status
pip3 install
+ python3.12 -m pip install x
- uv pip install x
python manage.py flush
+ uv run ./manage.py flush
+ django-admin flush
- python manage.py help flush
bundle exec rails db:drop
+ bin/rails db:drop
bash scripts/ship.sh
+ cd scripts && ./ship.sh
- bash -n scripts/ship.sh
- scripts/ship.sh --dry-run
docker compose down -v
+ docker-compose -f a.yml down --volumes
- docker compose down
docker rm -f
+ docker container rm --force a
- docker run --rm a ls -f
kubectl delete namespace
+ kubectl --context a delete ns/b
- kubectl delete pod a --namespace namespace2
- kubectl delete ns a --dry-run=client
kubectl delete --namespace prod
+ kubectl delete pod a -nprod --dry-run=none
terraform destroy
+ tofu -chdir=a apply -destroy
- terraform plan -destroy
terraform apply -auto-approve
+ terraform apply --auto-approve
- terraform apply -auto-approve=false
make deploy
- make -n deploy
- make -C deploy test
cargo build --release
+ cargo b -r
cargo publish
- cargo publish -n
composer update
+ php composer.phar u
npm install -g
+ npm i a --location=global
helm install
+ helm install a b --version 1
ship --env prod
+ ship now --env=prod
- ship --env test
ship now
+ ship --env prod now
- ship help now
"""


def cases():
    for line in CASES.strip().splitlines():
        if line[0] not in "+-":
            when = line
        else:
            yield when, line[2:].replace("⏎", "\n"), line[0] == "+"


def judged(line, **fields):
    """Whether the rule meets the line by way of its index, and the corrected line."""
    rule, script = rule_from(fields), parse(line.removeprefix("> "))
    shell = "powershell" if line.startswith("> ") else ""
    for _, matches in match_script(script, lambda names: [rule] * (index_name(rule) in names), shell):
        return True, rewritten(rule, script, matches)
    return False, None


def test_spellings():
    assert [(when, line) for when, line, meets in cases() if judged(line, when=when)[0] != meets] == []


@pytest.mark.parametrize(
    ("fields", "forbidden", "allowed"),
    [
        ({"when": "python", "use": "python3"}, "python a.py", "python3 a.py"),
        ({"when": "python", "say": "Use python3 here."}, "python a.py", "python3 a.py"),
        ({"when": "pip", "say": "Never use pip3 either."}, "pip3 list", "uv pip list"),
        ({"when": "python", "use": "uv run python"}, "python3 a.py", "uv run python3 a.py"),
        ({"when": "docker-compose", "use": "docker compose"}, "docker-compose up", "docker compose up"),
        ({"when": "gradle", "use": "./gradlew"}, "gradle test", "./gradlew test"),
        ({"when": "npx jest --ci", "use": "pnpm jest --ci"}, "npx jest --ci", "pnpm jest --ci"),
        ({"when": "npm install", "unless": ["-g"]}, "npm i a", "npm i --global a"),
        ({"when": "git push", "unless": ["--set-upstream", "-"]}, "git -C a push", "git -C a push -u origin b"),
        ({"when": "git push --force", "unless": ["mine"]}, "git push -f a b", "git push a +HEAD:mine"),
    ],
)
def test_what_a_rule_asks_for_gets_through(fields, forbidden, allowed):
    assert (judged(forbidden, **fields)[0], judged(allowed, **fields)[0]) == (True, False)


USES = r"""
npm install = pnpm add
npm i -D zod => pnpm add -D zod
npm install => pnpm install
npm install --legacy-peer-deps zod =>
> npm install zod => pnpm add zod
npm install = yarn install
npm i -D zod => yarn add -D zod
npm i --save-dev zod =>
npm install = npm ci
npm i => npm ci
npm i zod =>
npm = pnpm
npm test => pnpm test
npm run build => pnpm run build
npm install zod => pnpm install zod
npm ci =>
npm test -- -u =>
npm = bun
npm test =>
npm test = make test
npm run test =>
pip install = uv add
pip3 install httpx => uv add httpx
pip install . =>
pip install -r a.txt =>
pip install = uv pip install
pip install -r a.txt => uv pip install -r a.txt
grep = rg
grep -in total a.py => rg -in total a.py
ls | grep -A 3 total => ls | rg -A 3 total
grep -rn total src =>
grep -h total a b =>
grep 'a\|b' f =>
find = fd
find src =>
git checkout = git switch
git -C a checkout main => git -C a switch main
git checkout -b x =>
git push --force = git push --force-with-lease
git push -uf origin x => git push --force-with-lease -u origin x
git push origin +x =>
ssh box git push -f =>
git reset --hard = git stash
git reset --hard => git stash
git reset --hard HEAD~ =>
git commit --no-verify = git commit
git commit --no-verify a.py => git commit a.py
git commit -nm"a b" =>
php artisan migrate:fresh = php artisan migrate
./artisan migrate:fresh => ./artisan migrate
docker-compose = docker compose
docker-compose -f a up -d => docker compose -f a up -d
python = python3
python -u a.py -x => python3 -u a.py -x
python -m pytest -q => python3 -m pytest -q
jest = vitest run
jest --runInBand =>
"""


def test_use_is_applied_only_where_the_arguments_mean_the_same():
    wrong = []
    for row in USES.strip().splitlines():
        if "=>" not in row:
            when, use = row.split(" = ")
            continue
        line, corrected = (part.strip() for part in row.split("=>"))
        if (result := judged(line, when=when, use=use)) != (True, corrected or None):
            wrong.append((when, line, result))
    assert wrong == []


def test_the_tables_of_the_manual_hold():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    meets, uses = (
        [[re.findall(r"`(.+?)`", cell) * (cell[1] == "`") for cell in row.split("|")[1:-1]] for row in rows]
        for heading in ("| Meets |", "| Call |")
        for rows in [page.partition(heading)[2].partition("\n\n")[0].splitlines()[2:]]
    )
    assert meets
    assert uses
    for (when,), forbidden, allowed in meets:
        assert [line for line in forbidden + allowed if judged(line, when=when)[0]] == forbidden
    for (when,), (use,), (line,), corrected in uses:
        assert judged(line, when=when, use=use) == (True, next(iter(corrected), None))
