"""Time `deja-vu-scan-memory` as a whole process, against `node -e 0`, and a prompt's recall against the scan.
Exits 1 if a ratio is missed.

    python tests/benchmarks/recall.py [--script PATH] [--rounds N]

Without --script, it builds a wheel of this checkout and installs it in a throwaway environment.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from dejavu.recall._pointer import pointer

REPOSITORY = Path(__file__).parents[2]
SIZES = (1_000, 10_000, 100_000)
QUERY = "why does the postgres queue worker retry jobs so slowly"
MOST_AGAINST_NODE = 1.2
MOST_GROWTH = 1.5
MOST_PROMPT_AGAINST_SCAN = 3


def install(folder):
    """The scan needs none of the dependencies, and an editable install would add its own start-up cost."""
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--compile", REPOSITORY], check=True)
    return folder / "bin/deja-vu-scan-memory"


def write_index(project, size):
    """About a fifth of the records share a word with the query, and the last one is the best match."""
    choose = random.Random(size)
    vocabulary = [f"topic{number}" for number in range(400)] + QUERY.split()
    (project / "memory").mkdir(parents=True)
    with (project / "memory/impressions.jsonl").open("w") as index:
        for number in range(1, size + 1):
            record = {
                "schema_version": 1,
                "id": f"record-{number}",
                "scope": "project:shop",
                "title": " ".join(choose.sample(vocabulary, 4)).capitalize(),
                "keywords": QUERY.split() if number == size else choose.sample(vocabulary, 5),
                "record_path": f"memory/decisions/record-{number}.md",
                "updated": "2026-11-02",
                "weight": choose.randrange(11) / 10,
            }
            print(json.dumps(record), file=index)


def run(command):
    return subprocess.run(command, env={}, stdout=subprocess.PIPE, check=True).stdout


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def medians(commands, rounds, clock):
    """Milliseconds. The commands take turns, so that a busy moment costs them all alike."""
    times = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            start = clock()
            run(command)
            times[name].append((clock() - start) * 1000)
    return {name: statistics.median(each) for name, each in times.items()}


def prompt_time(project, rounds):
    """Milliseconds of processor time that the prompt hook spends on recall."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        assert pointer(project, QUERY, lambda name: True)
        times.append((time.process_time() - start) * 1000)
    return statistics.median(times)


def measure(folder, script, node, rounds):
    scans = {size: [script, "--memory-root", folder / str(size) / "memory", QUERY] for size in SIZES}
    for size, command in scans.items():
        write_index(folder / str(size), size)
        assert json.loads(run(command))["matches"][0]["id"] == f"record-{size}"

    small, medium, large = SIZES
    start = medians({"node": [node, "-e", "0"], "scan": scans[small]}, rounds, time.perf_counter)
    against_node = start["scan"] / start["node"]
    print(f"node -e 0: {start['node']:.1f} ms; scan of {small:,} records: {start['scan']:.1f} ms")
    print(f"ratio: {against_node:.2f} (at most {MOST_AGAINST_NODE})")

    # On a busy machine a long run waits more than a short one, so sizes are compared by processor time.
    times = medians(scans, max(3, rounds // 10), processor_time)
    print("processor time of", "; ".join(f"{size:,} records: {times[size]:.0f} ms" for size in SIZES))
    growth = ((times[large] - times[medium]) / (large - medium)) / ((times[medium] - times[small]) / (medium - small))
    print(f"cost of a record past {medium:,}, over its cost before: {growth:.2f} (at most {MOST_GROWTH})")

    prompt = prompt_time(folder / str(medium), max(3, rounds // 10))
    against_scan = prompt / times[medium]
    print(f"a prompt, on {medium:,} records: {prompt:.0f} ms")
    print(f"ratio to the scan: {against_scan:.2f} (at most {MOST_PROMPT_AGAINST_SCAN})")
    return against_node <= MOST_AGAINST_NODE and growth <= MOST_GROWTH and against_scan <= MOST_PROMPT_AGAINST_SCAN


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--script", help="a deja-vu-scan-memory that is installed from a wheel")
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    node = shutil.which("node") or sys.exit("node is not on PATH")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return 0 if measure(folder, options.script or install(folder / "venv"), node, options.rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
