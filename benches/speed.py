"""Times the whole number_guess process, beside openpyxl doing the same save, and checks the targets.

    cargo build --release && python3 benches/speed.py

Needs openpyxl, and GNU time for the peak memory. Takes a few minutes, most of them openpyxl's.
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from openpyxl import load_workbook

BINARY = str(Path(__file__).resolve().parent.parent / "target/release/number_guess")
GUESSES = "50\n25\n37\n43\n42\n"
OPENPYXL = """
import datetime, os, sys, openpyxl
book = openpyxl.load_workbook(sys.argv[1]) if os.path.exists(sys.argv[1]) else openpyxl.Workbook()
sheet = book["History"] if "History" in book else book.active
sheet.append([0, datetime.datetime.now(), "five-rounds", 1, 100, 5, 42, "Won", 50, 25, 37, 43, 42])
book.save(sys.argv[1])
"""


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def run(command: list[str], typed: str) -> str:
    return subprocess.run(command, input=typed, text=True, capture_output=True, check=True).stderr


def measure(jobs: list[tuple[list[str], Path | None]], runs: int) -> list[Cost]:
    """The median time and the peak memory of each command, each run on a fresh copy of its folder.

    The commands take turns, so that a busy spell on the machine slows them all alike.
    """

    def once(command: list[str], start: Path | None) -> tuple[float, str]:
        with tempfile.TemporaryDirectory() as folder:
            if start:
                shutil.copytree(start, folder, dirs_exist_ok=True)
            typed, report = Path(folder, "typed"), Path(folder, "report")
            typed.write_text(GUESSES)
            # Files, not pipes: Python's handling of pipes would be timed too.
            with typed.open() as stdin, report.open("w") as output:
                command = [*command, f"{folder}/games.xlsx"]
                began = time.perf_counter()
                subprocess.run(command, stdin=stdin, stdout=output, stderr=output, check=True)
                elapsed = time.perf_counter() - began
            return elapsed * 1000, report.read_text()

    peaks = [int(once(["time", "-f", "%M", *command], start)[1].split()[-1]) for command, start in jobs]
    times = zip(*([once(*job)[0] for job in jobs] for _ in range(runs)), strict=True)
    return [Cost(statistics.median(each), peak * 1024 / 1e6) for each, peak in zip(times, peaks, strict=True)]


def history(folder: Path, games: int) -> Path:
    """A workbook of random five-round games, last saved by number_guess."""
    workbook = str(folder / "games.xlsx")
    run([BINARY, "reset_game", "-w", workbook], "")
    book = load_workbook(workbook)
    draw = random.Random(1)
    for number in range(1, games + 1):
        secret, guesses = draw.randint(1, 100), draw.sample(range(1, 101), 5)
        guesses = guesses[: guesses.index(secret) + 1] if secret in guesses else guesses
        played = datetime.fromisoformat("2020-01-01") + timedelta(seconds=number * 1777)
        book["History"].append([number, played, "five-rounds", 1, 100, 5, secret, None, *guesses])
    book.save(workbook)
    run([BINARY, "reset_game", "-w", workbook], "")
    (folder / "games.backup-1.xlsx").unlink()
    return folder


def review(folder: Path, highest: int, rounds: int, runs: int) -> Cost:
    """Reviews a lost game whose guesses are random, and so leave hard positions."""
    draw = random.Random(highest + rounds)
    typed = GUESSES if highest == 100 else "".join(f"{draw.randint(2, highest)}\n" for _ in range(rounds))
    secret = 42 if highest == 100 else 1
    rules = ["--max", str(highest), "--rounds", str(rounds), "--secret", str(secret)]
    run([BINARY, *rules, "-w", str(folder / "games.xlsx")], typed)
    return measure([([BINARY, "review", "-w"], folder)], runs)[0]


def main(scratch: Path) -> bool:
    ours, theirs = [BINARY, "--secret", "42", "-w"], [sys.executable, "-c", OPENPYXL]
    results: list[bool] = []

    def report(name: str, cost: Cost, target: str, is_met: bool) -> None:
        verdict = "ok" if is_met else "MISSED"
        print(
            f"{name:<30}{cost.milliseconds:8.1f} ms{cost.megabytes:6.1f} MB  {verdict:<7}{target}", flush=True
        )
        results.append(is_met)

    def race(name: str, cost: Cost, rival: Cost, factor: int) -> None:
        ratio = rival.milliseconds / cost.milliseconds
        target = (
            f"{ratio:.1f} times faster than openpyxl's {rival.milliseconds:.0f} ms (at least {factor}; 30 MB)"
        )
        report(name, cost, target, ratio >= factor and cost.megabytes <= 30)

    race("first game", *measure([(ours, None), (theirs, None)], 41), 20)
    some, many = history(scratch / "some", 10_000), history(scratch / "many", 99_999)
    medium, rival, large = measure([(ours, some), (theirs, some), (ours, many)], 9)
    race("game on top of 10,000", medium, rival, 12)
    growth = large.milliseconds / medium.milliseconds
    target = f"{growth:.1f} times the time at 10,000 (at most 12; 100 MB)"
    report("100,000th game", large, target, growth <= 12 and large.megabytes <= 100)

    default = review(scratch / "default", 100, 5, 21)
    report("review of the default game", default, "(at most 10 ms)", default.milliseconds <= 10)
    customs = {
        (highest, rounds): review(scratch / f"{highest}-{rounds}", highest, rounds, 3)
        for highest in (200, 1_000, 10_000, 1_000_000, 1_000_000_000)
        for rounds in (3, 5, 6, 8, 12, 20, 29, 1000)
    }
    worst = Cost(*map(max, zip(*customs.values(), strict=True)))
    is_met = worst.milliseconds <= 200 and worst.megabytes <= 50
    report(f"worst of {len(customs)} custom reviews", worst, "(at most 200 ms; 50 MB)", is_met)
    return all(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
