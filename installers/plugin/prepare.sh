# Run by every plugin when a session starts. It finds a Python for prepare.py, which returns at once.
cd "$(dirname "$0")/../.." || exit 0

for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
    "$python" -BES -m installers.plugin.prepare </dev/null >/dev/null 2>&1 && exit 0
done

data=${XDG_DATA_HOME:-$HOME/.local/share}/dejavu
mkdir -p "$data" && echo "dejavu needs Python 3.11 or newer on the agent's PATH ($PATH)." >"$data/setup.log"
