"""What commands are said to do, from their words alone."""

import pytest

from dejavu.core._secrets import conceal
from dejavu.core._shell import parse

CASES = {
    "reads": """
        git branch -vv; git branch -a --sort -committerdate; git -C app branch; git tag -l 'v*'; git config user.name
        git clean -fdn; git symbolic-ref HEAD; git status --help; rm --help; npm -v; yarn -v; docker --version; ruby -v
        gh pr create --help; cargo install --help; make -n deploy; bash -n run.sh; python -V; php -l a.php
        python -m json.tool a.json; gzip -dc a.gz; sed -n '/def /,/return/p' src/w/e.py; awk '$1 > 3' a; crontab -l
        helm template .; terraform state list; rustup target list; ruff rule E501; ddev describe; rake -T; uv version
    """,
    "checks": """
        cargo fmt --check; node --test; prettier --check .; pixi run pytest; pixi run -e dev test; hatch run test
        volta run --node 20 npm test; c8 -r lcov mocha
        tox -e py312; nox -s tests -- tests/test_format.py; mix credo
        vendor/bin/pint --test; php-cs-fixer fix --dry-run; ty check; zig build test; buf lint; cypress run
        yapf -d a.py
    """,
    "builds": "./gradlew clean build; parcel build; swift build; nix build; coverage html",
    "prepares": """
        buf generate; sqlc generate; prisma generate; templ generate; svelte-kit sync; flutter gen-l10n; ddev start
        supabase start; pg_ctl -D data start; nerdctl compose up -d; ./vendor/bin/sail up -d; colima start
    """,
    "installs": """
        cargo install just --version 1.2; dotnet add package A --version 1; dotnet package add A; pnpm ci; bundle
        swift package update; pod install; mix deps.get; volta install node
    """,
    "unknown": """
        bash run.sh -n; python run.py -V; node build.js -v; node build.js --test; ruby -v run.rb; php run.php -l
        just deploy -n; go run . --help; pdm run test; pdm run fmt; ./bin/ls; parcel src/index.html; env -S 'rm /bin/ls'
        jest -u; pytest --basetemp=data; esbuild --serve; ddev exec phpunit; lando composer install; zig build run
        sort --compress-program=x a; git grep -Ovim a; dotnet tool run a; prettier --write --check .; ninja -t recompact
    """,
    "changes": """
        git branch -v new; git branch -c new; git tag --sort=refname v1; git config edit; git checkout main
        git checkout -b fix/login; git checkout v1.2.x; git push origin a:b; xargs git branch; xargs tee; xargs uniq
        helm install a b --version 1; helm template --output-dir o .; docker compose config -o a; time -o a ls
        sort --out=a b; sort -o/tmp/a b; sed --in-pl s/a/b/ c; sed 's|a|b|gw out' c; python -m json.tool a b
        markdownlint -f .; nox -s format; rspec --init; swiftlint autocorrect; yarn version; yapf -i a.py; make -t
        gzip -Sc a; tsc --build --clean; go build -o ~/bin/a; docker build -o . .
    """,
    "destroys": """
        git checkout -- a; git checkout .; git checkout HEAD src/a.py; git checkout --theirs a; git switch -C a
        git push origin +main; git push origin :old; git rebase --abort; git branch -M main; rm a --help; rm --write a
        ./node_modules/.bin/rimraf src; find . -delete -exec ls {} +; redis-cli -n 1 FLUSHALL; psql -c 'drop table a'
        mysql -e 'TRUNCATE a'; sqlite3 a.db 'delete from a'; mongosh --eval 'db.dropDatabase()'; curl -X DELETE a.test
        gh api -X DELETE a; gcloud compute instances delete a; aws s3 sync a b --delete; terraform apply -destroy
        swift package reset; dotnet ef database drop; rails db:schema:load; python manage.py migrate app zero
        ddev exec rm -rf a; ddev import-db; pixi run rm -rf a; uv run rm a; sail artisan migrate:fresh
        npm run clean --fix
        supabase db reset; crontab -r; kubectl delete pod a --dry-run=none; flyway clean; rsync -a --del a b
    """,
}


@pytest.mark.parametrize(("effect", "lines"), CASES.items(), ids=list(CASES))
def test_effects(effect, lines):
    assert {step.source: step.effect for step in parse(lines).steps if step.effect != effect} == {}


@pytest.mark.parametrize(
    ("line", "written"),
    [("sed -i s/a/b/ c d", ("c", "d")), ("sed -i -e s/a/b/ c d", ("c", "d")), ("cp a b", ("b",)), ("sed s/a/b/ c", ())],
)
def test_the_files_that_a_step_writes(line, written):
    assert parse(line).steps[0].writes == written


@pytest.mark.parametrize(
    "line",
    [
        *("redis-cli -a X flushall", "mysqladmin -pX drop a", "mongosh -u a -p X", "flyway -password=X clean"),
        *("kubectl create secret generic a --from-literal=k=X", "helm install a b --set db.password=X", "pm2 set k X"),
        *("ddev mysql -pX", "terraform apply -var db=X", "supabase link -p X", "wp user create a --user_pass=X"),
    ],
)
def test_knowing_a_program_does_not_show_its_passwords(line):
    assert "Tr0ub4dor" not in conceal(line.replace("X", "Tr0ub4dor9x"))
