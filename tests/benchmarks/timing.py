"""Whole processes timed in turns, so that a busy moment costs them all alike."""

import random
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.hooks import Hooks, encoded


@dataclass
class Case:
    """`payload(round)` is made before the clock starts. The output must hold `expected`, or be empty without it."""

    hooks: Hooks
    argv: list[str]
    payload: Callable[[int], object]
    expected: bytes = b""
    env: dict[str, str] = field(default_factory=dict)
    times: list[float] = field(default_factory=list)

    def run(self, number):
        options = {"input": encoded(self.payload(number)), "cwd": self.hooks.cwd, "env": self.hooks.env | self.env}
        start = time.perf_counter()
        output = subprocess.run(self.argv, stdout=subprocess.PIPE, check=True, **options).stdout
        self.times.append((time.perf_counter() - start) * 1000)
        assert self.expected in output if self.expected else not output, (self.argv, output)

    @property
    def median(self):
        return statistics.median(self.times)

    @property
    def figures(self):
        return f"{self.median:.1f}", f"{statistics.quantiles(self.times, n=20, method='inclusive')[-1]:.1f}"


def in_shell(command):
    return ["/bin/sh", "-c", command]


def take_turns(cases, rounds):
    order = random.Random(0)
    for number in range(rounds):
        for case in order.sample(cases, len(cases)):
            case.run(number)


def print_table(heading, rows):
    for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)
