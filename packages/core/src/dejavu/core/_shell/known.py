"""The one table of what is known about programs. A program that is not here is taken to change things.

Programs go by their family's name: `python` for `Python3.12`. See `tables` for the notation.
"""

from dejavu.core._shell.tables import names, options, phrases

# The shell's own housekeeping

CHANGES_DIRECTORY = names("cd pushd popd chdir set-location push-location pop-location sl")
SETUP = CHANGES_DIRECTORY | names("""
    export unset set source . alias unalias declare typeset local readonly shopt setopt unsetopt ulimit umask trap
    hash rehash activate deactivate import-module set-variable set-strictmode chcp
""")
PRINTERS = names("echo printf print write-host write-output :")
INERT = PRINTERS | names("true sleep start-sleep wait exit return break continue shift read yes clear cls disown")

# Wrappers: programs whose job is to start another

# Each wrapper, with those of its options that take a value.
WRAPPERS = options({
    "sudo|doas": "-u -g -h -p -C -D --user --group",
    "env|cross-env": "-u -C --unset --chdir",
    "timeout|gtimeout": "-k -s --kill-after --signal",
    "time": "-f -o",
    "nice|ionice": "-n -c",
    "stdbuf": "-i -o -e",
    "xargs": "-n -I -P -L -d -a -s -E",
    "command|builtin|exec|nohup|setsid|noglob|caffeinate|unbuffer|xvfb-run|winpty|call": "",
    "wsl": "-d -u --distribution --user --cd",
    "dotenv|dotenvx|doppler|infisical|op": "-e -f -p -c --env --env-file --project --config",
    "npx|pnpx|bunx": "-p --package -w --workspace --prefix",
    "uvx|uv": "--with --with-requirements --with-editable --from -p --python --project --directory --package --extra "
    "--group --only-group --env-file --index",
    "npm": "-p --package -w --workspace --prefix",
    "pnpm|yarn|bun": "-F --filter -C --dir --cwd --package",
    "poetry|pipenv|pdm|pipx|rye|bundle|composer|rbenv|pyenv|asdf": "-C --directory --spec",
    "conda|mamba|micromamba": "-n --name -p --prefix",
    "mise": "-C --cd",
    "coverage": "--source --rcfile --include --omit",
    "python|py|pypy": "-X -W",
})  # fmt: skip
# Programs that wrap another only after one of these words.
WRAPS_AFTER = phrases("""
    uv|poetry|pipenv|pdm|pipx|rye|conda|mamba|micromamba|coverage|dotenvx|doppler|infisical|op: run
    npm|pnpm|yarn|bun|bundle|mise: exec dlx x
    composer|rbenv|pyenv|asdf: exec
    python|py|pypy: -m
""")
WRAPS_NOTHING = phrases("""
    command: -v -V
    python|py|pypy|npx: -c
""")
TIME_LIMITS = names("timeout gtimeout")
# These look their argument up on the shell's own PATH, and leave what it does as it is. `uv run` and `npx` do not.
PLAIN_WRAPPERS = TIME_LIMITS | names("time nohup nice command exec env xargs")

# Interpreters

POSIX_SHELLS = names("bash sh zsh dash ksh ash fish")
WINDOWS_SHELLS = names("cmd pwsh powershell")
SHELLS = POSIX_SHELLS | WINDOWS_SHELLS
# Each program that runs a script, with the endings of its scripts.
INTERPRETERS = options({
    "python|py|pypy": ".py",
    "node|nodejs|tsx|ts-node|bun|deno": ".js .cjs .mjs .jsx .ts .cts .mts .tsx",
    "ruby": ".rb",
    "perl": ".pl",
    "php": ".php",
    "java": ".jar .java",
    "dotnet": ".dll",
    "rscript": ".R",
    "lua": ".lua",
    "julia": ".jl",
    "|".join(POSIX_SHELLS): ".sh .bash .zsh",
    "pwsh|powershell": ".ps1",
})  # fmt: skip
# The option that brings a one-liner's code, in each of its spellings. It may end a cluster of short options.
CODE_OPTIONS = {
    "python|py|pypy": r"(?P<option>-[BEIOSsuq]*c)(?P<code>.+)?",
    "node|nodejs|bun|tsx|ts-node": r"(?P<option>--eval|--print|-pe|-[ep])=?(?P<code>.+)?",
    "deno": r"(?P<option>eval)(?P<code>)",
    "ruby|perl": r"(?P<option>-[\dalnpw]*(?:i(?:\.\w+)?)?[eE])(?P<code>.+)?",
    "php": r"(?P<option>-r)(?P<code>.+)?",
    "rscript|lua|julia|osascript|mysql": r"(?P<option>-e)(?P<code>.+)?",
    "psql": r"(?P<option>-c|--command)=?(?P<code>.+)?",
    "|".join(POSIX_SHELLS): r"(?P<option>-[eilux]*c)(?P<code>)",
    "pwsh|powershell": r"(?i:(?P<option>-c|-command))(?P<code>)",
    "cmd": r"(?i:(?P<option>//?[ck]))(?P<code>)",
}
# An interpreter's own options that take a value.
INTERPRETER_OPTIONS = options({
    "python|py|pypy": "-X -W",
    "node|nodejs|bun|tsx|ts-node": "-r --require --import --loader --input-type --env-file",
    "ruby|perl": "-I -r",
    "php": "-d",
    "java": "-cp -classpath --class-path",
    "|".join(POSIX_SHELLS): "-o -O -eo -euo",
})  # fmt: skip

# Programs with subcommands

PACKAGE_SCRIPT_RUNNERS = names("npm pnpm yarn bun")
TASK_RUNNERS = names("make gmake just task rake gradle gradlew mvn mvnw sbt ninja invoke poe turbo nx")
# Their `test`, `build` and so on mean what they say. Those of `terraform` or `helm` act on real machines.
BUILD_TOOLS = PACKAGE_SCRIPT_RUNNERS.union(TASK_RUNNERS) | names("""
    go cargo dotnet swift mix deno flutter dart bazel rails manage.py django-admin playwright vite next astro nuxt ng
    mise hatch pdm pixi poetry uv composer zig stack cabal meson hugo mkdocs
""")
# What these do depends on the project that they run in.
PROJECT_TOOLS = PACKAGE_SCRIPT_RUNNERS.union(TASK_RUNNERS) | names("""
    git gh glab npx pnpx bunx deno cmake bazel cargo go pip poetry uv pipenv pdm hatch pixi tox nox mise bundle composer
    dotnet swift mix docker docker-compose podman terraform tofu pre-commit
""")
# The files in which a runner's tasks are written.
TASK_FILES = options({
    "npm|pnpm|yarn|bun": "package.json",
    "gradle|gradlew": "build.gradle build.gradle.kts",
    "make|gmake": "Makefile makefile GNUmakefile",
    "just": "justfile Justfile",
    "task": "Taskfile.yml Taskfile.yaml",
    "mise": "mise.toml .mise.toml",
    "deno": "deno.json",
    "rake": "Rakefile",
    "nox": "noxfile.py",
    "cargo": "Cargo.toml",
})  # fmt: skip
# The options that take a value and may come before the subcommand, for each program known to have subcommands.
SUBCOMMAND_OPTIONS = options({
    "git": "-C -c --git-dir --work-tree",
    "gh|glab": "-R --repo",
    "npm": "-w --workspace --prefix --registry --loglevel",
    "pnpm": "-F --filter -C --dir --reporter",
    "yarn|bun": "--cwd --filter -F",
    "make|gmake|ninja": "-C -f --directory --file",
    "just|task": "-f --justfile -d --dir -t",
    "gradle|gradlew": "-p -x --project-dir --tests",
    "mvn|mvnw": "-f -pl -P -s -T",
    "turbo|nx": "--filter -F -t",
    "docker|podman|docker-compose": "-f --file -p --project-name --context -H --profile --env-file",
    "kubectl|helm|oc": "-n --namespace --context --kubeconfig",
    "aws|gcloud|az": "--profile --region --project --endpoint-url --output",
    "cargo": "--manifest-path --config -Z --color",
    "go|mise|poetry|uv": "-C --cd --directory --project",
    "apt|apt-get|dnf|yum|apk|brew|choco|winget|scoop|snap|zypper": "-o",
    "pip|pipx|pipenv|pdm|hatch|pixi|conda|mamba|micromamba|gem|bundle|composer|deno|dotnet|swift|mix|rustup": "",
    "flutter|dart|bazel|terraform|tofu|systemctl|launchctl|nvm|pyenv|asdf|corepack|rake|sbt|invoke|poe": "",
    "ruff|biome|golangci-lint|pre-commit|prisma|playwright|vitest|vite|next|manage.py|django-admin|rails": "",
})  # fmt: skip
SUBCOMMAND_GROUPS = phrases("""
    git: stash remote worktree submodule bisect notes lfs sparse-checkout
    npm|pnpm|yarn|bun|mise|turbo|nx|composer|pdm|hatch|pixi: run run-script
    npm|pnpm|yarn|bun|mise|pip|conda: config cache pm tasks env
    deno: task
    docker|podman: compose image container volume network buildx system
    kubectl: config rollout
    go: mod tool work
    cargo: nextest insta
    uv: pip tool python
    brew: services
    dotnet: tool
    flutter|dart: pub
""")
ALWAYS_GROUPED = names("gh glab aws gcloud az")
# The word after their subcommand is a branch, a package or a script, and never a further subcommand.
ONE_SUBCOMMAND = PACKAGE_SCRIPT_RUNNERS | names("git pip cargo go uv poetry brew apt apt-get gem")
# These run a command somewhere else, after options too many to know.
RUNS_ELSEWHERE = phrases("""
    docker|podman|docker-compose|kubectl: run exec
    docker|podman compose: run exec
""")

# Programs that read and report

FILTERS = names("""
    head tail grep egrep fgrep rg sed awk gawk cut tr sort uniq wc tee cat less more column jq yq nl fold fmt paste
    rev tac xxd od hexdump strings base64 bat json.tool findstr ts xcpretty xcbeautify
    select-object select-string where-object foreach-object sort-object measure-object group-object tee-object
    format-table format-list out-string out-null out-host out-file convertfrom-json convertto-json
    select sls where foreach measure ft fl % ?
""")
VIEWERS = FILTERS | names("""
    ag ack ast-grep fd fdfind find locate which whereis type command test [ [[ diff cmp comm zgrep zcat
    ls ll dir tree eza stat file du df pwd realpath readlink basename dirname md5 md5sum sha1sum sha256sum shasum cloc
    ps pgrep pidof lsof netstat ss top free uptime uname whoami id hostname date env printenv man tasklist jobs
    curl wget http xh ping nc dig nslookup host pg_isready
    get-childitem gci get-content gc get-item get-command get-process get-service get-location get-date resolve-path
    test-path test-connection test-netconnection compare-object invoke-webrequest iwr invoke-restmethod irm
""")
SEARCHES = names("grep egrep fgrep zgrep rg ag ack")
# These print the text of files, in which an error may be only quoted.
FILE_PRINTERS = names("""
    cat zcat bat head tail less more type get-content gc grep egrep zgrep rg ag select-string findstr sed awk jq yq cut
    nl sort strings diff journalctl dmesg curl wget
""")
# The options with which a viewer acts after all.
ACTING_OPTIONS = options({
    "find": "-delete -exec -execdir -ok -okdir -fprint -fprintf -fls",
    "fd|fdfind": "-x --exec -X --exec-batch",
    "ast-grep": "-U --update-all -i --interactive",
    "sort|base64|tree|git": "--output",
    "date": "-s --set",
    "gh": "--web -w --edit",
    "npm|pnpm|yarn|bun|cargo": "fix",
    "cmake": "--install --target -t -E -P",
    "xcodebuild": "archive install -exportArchive",
    "jest|vitest|ava|playwright|npm|pnpm|yarn|bun|deno": "-u",
})  # fmt: skip
# Viewers that report by exit status, and yet may send, write or run anything.
UNSURE_VIEWERS = names(
    "curl wget http xh nc tee tee-object out-file foreach-object foreach % hostname env command"
) | names("invoke-webrequest iwr invoke-restmethod irm")
REPORTING_SUBCOMMANDS = phrases("""
    git: status diff log show grep blame shortlog describe reflog rev-parse rev-list ls-files ls-tree ls-remote
    git: cat-file merge-base merge-tree check-ignore check-attr show-ref for-each-ref name-rev diff-tree diff-index
    git: range-diff cherry fsck count-objects verify-commit verify-pack check-ref-format help version
    git stash: list show
    git remote: show get-url
    git worktree: list
    git submodule: status
    gh|glab: status search
    make|gmake: all html docs
    go: vet env doc
    go mod: why graph verify
    go tool: cover
    cargo: clippy nextest tree metadata doc audit deny pkgid
    npm|pnpm|yarn|bun: t outdated why audit whoami
    pip|poetry|gem|bundle|composer|brew|mise|nvm|pyenv|asdf: freeze outdated which where current ls-remote
    uv: tree
    uv pip: freeze tree
    docker|podman|docker-compose: images stats top port
    kubectl|oc|helm: top wait template
    systemctl|launchctl: is-active is-enabled is-failed
    terraform|tofu: plan output
    flutter|dart: analyze
    pre-commit: run
    mvn|mvnw|gradle|gradlew: package
""")
# These list when given nothing to act on, or one of these options.
GIT_LISTINGS = options({
    "branch": "-l --list --show-current --contains --merged --no-merged -a -r -v -vv",
    "tag": "-l --list --contains --points-at --sort",
    "config": "-l --list --get --get-all --get-regexp",
    "remote": "-v",
})  # fmt: skip

# Checks

TEST_RUNNERS = names("""
    pytest py.test unittest doctest nose2 nosetests tox nox jest vitest mocha ava tap karma rspec phpunit pest bats
    ctest gotestsum ginkgo invoke-pester
""")
LINTERS = names("""
    ruff flake8 pylint pyflakes pycodestyle pydocstyle bandit vulture codespell eslint oxlint biome stylelint knip
    markdownlint markdownlint-cli markdownlint-cli2 yamllint shellcheck hadolint actionlint golangci-lint staticcheck
    govulncheck rubocop phpstan phpcs ktlint swiftlint clang-tidy cppcheck tflint vale typos cspell semgrep
    lint-imports commitlint invoke-scriptanalyzer
""")
TYPE_CHECKERS = names("mypy pyright basedpyright pyre ty tsc tsgo vue-tsc svelte-check")
COMPILERS = names("""
    py_compile compileall gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc cmake msbuild xcodebuild esbuild
    webpack rollup tsup sphinx-build sphinx sphinx.cmd.build
""")
CHECKERS = TEST_RUNNERS | LINTERS | TYPE_CHECKERS | COMPILERS
# Each formatter, with the options that make it only check.
FORMATTERS = options({
    "black|isort|rustfmt|yapf|autopep8|stylua": "--check --check-only --diff",
    "clang-format": "--dry-run -n",
})  # fmt: skip
# These print their result unless told to write.
PRINTING_FORMATTERS = names("prettier gofmt gofumpt goimports shfmt")

# Programs that change things

UTILITIES = names("""
    ls dir cp mv rm rmdir mkdir touch chmod chown ln install patch tar zip unzip gzip gunzip rsync scp ssh kill pkill
    killall open code eval truncate dd curl wget find fd diff cmp stat file du df tree which type man test command
""")
INSTALLERS = names("install-module install-package ensurepip venv virtualenv easy_install")
INSTALLS = phrases("""
    npm|pnpm|yarn|bun|deno: install i ci add update up upgrade remove rm uninstall link rebuild dedupe
    pip|pipx|pipenv|poetry|pdm|uv|pixi: install add sync update upgrade remove uninstall inject lock venv
    uv pip: install sync uninstall
    uv tool: install upgrade
    uv python: install
    conda|mamba|micromamba: install create update remove env
    apt|apt-get|dnf|yum|apk|zypper|brew|choco|winget|scoop|snap: install add reinstall update upgrade remove link
    gem|bundle|composer: install add require update
    cargo|rustup: install binstall add update fetch component target toolchain default
    go: install get
    go mod: tidy download vendor
    dotnet: restore add tool
    flutter|dart: pub
    mix: deps.get
    mise|asdf|nvm|pyenv|corepack|playwright|pre-commit: install use enable prepare upgrade
    terraform|tofu: init
""")
WRITES_EVERY_OPERAND = names("tee touch tee-object")
WRITES_LAST_OPERAND = names("cp mv ln install copy move copy-item move-item")
WRITES_FIRST_OPERAND = names("set-content add-content out-file new-item")
EDITORS = names("""
    rm rmdir mkdir chmod chown chgrp patch apply_patch truncate dd unzip gunzip rsync del rd md ren xcopy robocopy
    remove-item rename-item expand-archive protoc sqlc mockgen
""").union(WRITES_EVERY_OPERAND, WRITES_LAST_OPERAND, WRITES_FIRST_OPERAND, FORMATTERS)
EDITS = phrases("""
    git: add am apply checkout cherry-pick clean clone commit config fetch init merge mv pull rebase reset restore
    git: revert rm stash submodule switch worktree remote branch tag
    gh pr: checkout
    gh repo: clone
    gh auth: login switch refresh
    go mod: init edit
    mise: trust
    docker|podman|npm|az|gcloud|vercel|heroku: login
    aws sso: login
    gcloud auth: login
    docker|podman|docker-compose|systemctl: up start restart
    docker|podman compose: up start restart
    brew services: start restart
""")
EDITING_OPTIONS = options({
    "gofmt|gofumpt|goimports|shfmt|prettier": "-w",
    "find": "-delete",
    "yq": "-i --inplace",
    "curl": "-O --remote-name",
    "rubocop": "-a -A --autocorrect",
})  # fmt: skip

# Programs that run until they are stopped

# Only what is sure to. `vitest` alone runs once without a terminal, `esbuild --watch` and `tailwindcss --watch` stop
# when their input closes, and `docker logs -f` ends with its container.
ENDLESS_SUBCOMMANDS = phrases("""
    vite|vitepress|vuepress|rsbuild|rspress: dev serve preview
    next|nuxt|nuxi|astro|remix|react-router|blitz|vinxi|wrangler|vercel|netlify|storybook|mintlify|slidev: dev
    next|nuxt|react-scripts|craco|react-app-rewired|docusaurus|expo|react-native|nest|strapi|browser-sync: start
    nuxt|nuxi|astro|quarto: preview
    gatsby|strapi: develop
    ng|vue-cli-service|webpack|webpack-cli|rspack|gatsby|docusaurus|parcel|ember|ionic|firebase|deno: serve
    webpack|webpack-cli|parcel|tsx|vitest|cargo|dotnet|mdbook|typst: watch
    vitest: dev
    wrangler pages: dev
    firebase: emulators:start
    prisma|drizzle-kit: studio
    manage.py|django-admin|django: runserver runserver_plus
    flask|fastapi|streamlit|litestar|chainlit|quart|reflex: run
    fastapi|langgraph: dev
    mkdocs|jekyll|hugo|zola|mdbook|trunk|panel|bokeh|ollama|vllm|artisan: serve
    jupyter: lab notebook server
    mlflow: ui server
    celery: worker beat flower
    rails|hugo|hexo|jekyll|middleman: server
    rails|jekyll|hexo: s
    mix: phx.server
    gradle|gradlew: bootRun quarkusDev
    mvn|mvnw: spring-boot:run quarkus:dev jetty:run
    kubectl|oc: port-forward proxy
    caddy: run file-server
    ngrok: http tcp
""")
STARTS_SERVICES = phrases("""
    docker|podman compose: up
    docker-compose|podman-compose: up
""")
_ALWAYS_ENDLESS = names("""
    http.server simplehttpserver http-server live-server lite-server webpack-dev-server start-storybook nodemon
    jupyter-lab jupyter-notebook ptw pytest-watch rackup
""")
ENDLESS_WITH_OPERAND = _ALWAYS_ENDLESS | names("""
    uvicorn gunicorn hypercorn daphne granian waitress-serve json-server ts-node-dev sphinx-autobuild watchexec watch
    serve
""")
# An operand is a subcommand to these, or a configuration that may send them to the background.
ENDLESS_WITHOUT_OPERAND = _ALWAYS_ENDLESS | names("vite next serve puma redis-server mongod tensorboard")
# The options that keep a program, or one subcommand of it, running.
WATCH_OPTIONS = options({
    "tsc|vue-tsc|webpack|webpack-cli|rollup|babel|swc|sass|mocha|ava|vitest|pyright|ruff|kubectl get": "-w --watch",
    "vite build": "-w --watch",
    "tsup|svelte-check|ng|node|tsx|deno|bun|jekyll|eleventy": "--watch",
    "jest|react-scripts": "--watch --watchAll",
    "bun": "--hot",
    "eleventy": "--serve",
    "tail": "-f -F --follow",
    "journalctl": "-f --follow",
})  # fmt: skip
MAY_BE_ENDLESS = frozenset({"php"}).union(
    (phrase[0] for phrase in ENDLESS_SUBCOMMANDS | STARTS_SERVICES),
    (name.split()[0] for name in WATCH_OPTIONS),
    ENDLESS_WITH_OPERAND,
    ENDLESS_WITHOUT_OPERAND,
)
FRAMEWORK_SCRIPTS = names("manage.py artisan rails")
# Those of their options that take a value, which could be mistaken for an operand.
SERVER_OPTIONS = options({
    "vite": "--host --port -c --config -m --mode --base -l --logLevel",
    "flask|celery": "--app -A -e --env-file -b --broker",
    "tensorboard": "--logdir --host",
    "redis-server|mongod": "--dir --dbpath --bind --bind_ip",
    "puma": "-b -e",
    "concurrently": "-n --names -c --prefix-colors -p --prefix",
    "podman-compose": "-f --file -p",
})  # fmt: skip
ASKS_FOR_HELP = names("--help --version -V -? /?")
# With one of these any of them may go to the background, only check something, or stop by itself.
RETURNING_OPTIONS = names("""
    --daemon --daemonize --detach --detached --background --fork --dry-run --once --run --smoke-test
    --check-config --print-config --showConfig --show-config --listTests --init --info
""")
OWN_RETURNING_OPTIONS = options({
    "docker|podman|docker-compose|podman-compose": "-d --wait --no-start --exit-code-from --abort-on-container-exit "
    "--abort-on-container-failure -dV",
    "rails|puma": "-d",
    "gunicorn|rackup|celery": "-D",
    "gunicorn|vite|next|tsc|serve|http-server|live-server|nodemon|rackup|redis-server|json-server|node": "-v",
    "jekyll": "-B",
    "dotnet": "--list",
    "uvicorn": "--limit-max-requests",
    "nodemon": "--exitcrash --dump",
    "watch": "-g --chgexit -e --errexit -q --equexit",
    "watchexec": "-1",
    "tail": "--pid",
    "mongod": "-f --config --repair --shutdown",
    "redis-server": "--test-memory --check-system",
    "tensorboard": "--inspect",
    "kubectl|oc": "--request-timeout",
    "gradle|gradlew": "-m -x",
    "jupyter|jupyter-lab|jupyter-notebook": "--generate-config",
})  # fmt: skip
# After the words of a server, these ask about it or manage it: `jupyter server list`.
MANAGING_WORDS = names("list stop status help build clean path paths password extension workspaces trust")
# These end what they start, or do not wait for it.
LIMITING_WRAPPERS = TIME_LIMITS | names("setsid xargs")
READS_TO_THE_END = names("tee tail cat sort uniq wc cut tr ts tee-object out-file out-string")
# `pnpm NAME` runs the script NAME, unless the package manager has a command of that name.
OWN_SUBCOMMANDS = phrases("""
    pnpm|yarn|bun: init create publish pack list ls info why outdated audit config cache version help patch
    pnpm: deploy server setup store
    yarn: check workspaces
    bun: test build pm
""")

# Programs whose own work takes a moment

QUICK_PROGRAMS = names("ls pwd cat head wc which type mkdir touch mv chmod date man")
QUICK_SUBCOMMANDS = phrases("""
    git: status add checkout switch restore reset stash diff log show branch tag reflog config rev-parse
    systemctl: status show cat list-units list-unit-files
""")
