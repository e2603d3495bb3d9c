"""Times the whole number_guess process against openpyxl doing the same work, and checks the targets.

    cargo build --release && python3 benches/speed.py

The script needs openpyxl, and GNU time to measure peak memory. It takes a few minutes, most of
which are spent in openpyxl.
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
WORKBOOK = "games.xlsx"
GUESSES = "50\n25\n37\n43\n42\n"
WAITING_GAMES = 20
MOVED = f"note: Moved {WAITING_GAMES} waiting games"
PLAY = [BINARY, "--secret", "42", "-w", WORKBOOK]
OPENPYXL_SAVE = """
import datetime, os, sys, openpyxl
book = openpyxl.load_workbook(sys.argv[1]) if os.path.exists(sys.argv[1]) else openpyxl.Workbook()
sheet = book["History"] if "History" in book else book.active
sheet.append([0, datetime.datetime.now(), "five-rounds", 1, 100, 5, 42, "Won", 5, None, 50, 25, 37, 43, 42])
book.save(sys.argv[1])
"""
OPENPYXL_LOAD = """
import glob, openpyxl
for name in glob.glob("*.xlsx"):
    openpyxl.load_workbook(name)
"""

# A job is a command, and the folder that is copied for it to run in (None for an empty folder).
Job = tuple[list[str], Path | None]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def run(folder: Path, arguments: list[str], typed: str = "") -> None:
    command = [BINARY, *arguments, "-w", str(folder / WORKBOOK)]
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True)


def run_once(command: list[str], template: Path | None) -> tuple[float, str]:
    """Runs a command in a fresh copy of a folder, and returns its milliseconds and its output."""
    with tempfile.TemporaryDirectory() as folder:
        if template:
            shutil.copytree(template, folder, dirs_exist_ok=True)
        # These files are hidden, because `rank` would otherwise report that it cannot rank them.
        typed, report = Path(folder, ".typed"), Path(folder, ".report")
        typed.write_text(GUESSES)
        # Input and output go through files, because Python's handling of pipes would be timed too.
        with typed.open() as stdin, report.open("w") as output:
            began = time.perf_counter()
            subprocess.run(command, cwd=folder, stdin=stdin, stdout=output, stderr=output, check=True)
            elapsed = time.perf_counter() - began
        if "note:" in report.read_text().replace(MOVED, ""):
            raise RuntimeError(f"that was no ordinary save: {report.read_text()}")
        return elapsed * 1000, report.read_text()


def measure(jobs: list[Job], runs: int) -> list[Cost]:
    """Returns the median time and the peak memory of each job.

    The jobs take turns, so that other load on the machine slows them all equally.
    """
    peaks = [
        int(run_once(["time", "-f", "%M", *command], template)[1].split()[-1]) for command, template in jobs
    ]
    times = zip(*([run_once(*job)[0] for job in jobs] for _ in range(runs)), strict=True)
    return [Cost(statistics.median(each), peak * 1024 / 1e6) for each, peak in zip(times, peaks, strict=True)]


def make_history(folder: Path, games: int, seed: int = 1) -> Path:
    """Fills a folder with a workbook of random five-round games, as number_guess writes it."""
    workbook, marker = folder / WORKBOOK, folder / f"~${WORKBOOK}"
    run(folder, ["reset_game"])
    book = load_workbook(workbook)
    rng = random.Random(seed)
    for number in range(1, games + 1):
        secret, guesses = rng.randint(1, 100), rng.sample(range(1, 101), 5)
        guesses = guesses[: guesses.index(secret) + 1] if secret in guesses else guesses
        played = datetime.fromisoformat("2020-01-01") + timedelta(seconds=number * 1777)
        book["History"].append([number, played, "five-rounds", 1, 100, 5, secret, None, None, None, *guesses])
    book.save(workbook)
    # The file that openpyxl saved counts as edited. A waiting file is written from scratch, so
    # replacing the workbook with one gives a workbook that nobody has edited.
    marker.touch()
    run(folder, ["reset_game"])
    marker.unlink()
    (folder / "games.waiting-1.xlsx").replace(workbook)
    run(folder, ["reset_game"])
    return folder


def make_edited(folder: Path, original: Path) -> Path:
    """Copies a workbook, and adds a Notes column and a sheet with a formula, as its owner might."""
    shutil.copytree(original, folder)
    book = load_workbook(folder / WORKBOOK)
    book["History"]["P1"], book["History"]["P2"] = "Notes", "a close one"
    book.create_sheet("Mine")["A1"] = "=AVERAGE(History!G:G)"
    book.save(folder / WORKBOOK)
    return folder


def make_formulas(folder: Path, original: Path) -> Path:
    """Copies a workbook, and adds formulas in every row that refer back and forth between two sheets."""
    shutil.copytree(original, folder)
    book = load_workbook(folder / WORKBOOK)
    history, mine = book["History"], book.create_sheet("Mine")
    last = history.max_row
    history["P1"], mine["A1"] = "Running", "=Stats!C5"
    for row in range(2, last + 1):
        history.cell(row, 16, f"=Mine!A{row - 1}+G{row}")
        mine.cell(row, 1, f"=History!P{row}/SUM(History!G:G)")
    book.save(folder / WORKBOOK)
    return folder


def make_waiting_games(folder: Path, original: Path) -> Path:
    """Copies a workbook, and leaves it just closed, with games in a waiting file beside it."""
    shutil.copytree(original, folder)
    marker = folder / f"~${WORKBOOK}"
    marker.touch()
    for _ in range(WAITING_GAMES):
        run(folder, ["--secret", "42"], GUESSES)
    marker.unlink()
    return folder


def make_players(folder: Path, count: int, games: int) -> Path:
    folder.mkdir()
    for player in range(count):
        own = make_history(folder.with_name(f"player-{player}"), games, seed=player)
        shutil.copy(own / WORKBOOK, folder / f"player-{player}.xlsx")
    return folder


def measure_review(folder: Path, highest: int, rounds: int, runs: int) -> Cost:
    """Times a review. Except at 1 to 100, the game is lost and its guesses are random.

    Random guesses leave positions that are hard to search.
    """
    rng = random.Random(highest + rounds)
    typed = GUESSES if highest == 100 else "".join(f"{rng.randint(2, highest)}\n" for _ in range(rounds))
    secret = 42 if highest == 100 else 1
    run(folder, ["--max", str(highest), "--rounds", str(rounds), "--secret", str(secret)], typed)
    return measure([([BINARY, "review", "-w", WORKBOOK], folder)], runs)[0]


def main(scratch: Path) -> bool:
    openpyxl_save = [sys.executable, "-c", OPENPYXL_SAVE, WORKBOOK]
    results: list[bool] = []

    def report(name: str, cost: Cost, target: str, is_met: bool) -> None:
        verdict = "ok" if is_met else "MISSED"
        print(
            f"{name:<30}{cost.milliseconds:8.1f} ms{cost.megabytes:6.1f} MB  {verdict:<7}{target}", flush=True
        )
        results.append(is_met)

    def report_speedup(name: str, cost: Cost, baseline: Cost, factor: int) -> None:
        ratio = baseline.milliseconds / cost.milliseconds
        target = (
            f"{ratio:.1f} times faster than openpyxl's {baseline.milliseconds:.0f} ms "
            f"(at least {factor}; 30 MB)"
        )
        report(name, cost, target, ratio >= factor and cost.megabytes <= 30)

    def report_growth(name: str, large: Cost, medium: Cost) -> None:
        ratio = large.milliseconds / medium.milliseconds
        target = f"{ratio:.1f} times the time at 10,000 (at most 12; 160 MB)"
        report(name, large, target, ratio <= 12 and large.megabytes <= 160)

    report_speedup("first game", *measure([(PLAY, None), (openpyxl_save, None)], 41), 15)
    medium_folder = make_history(scratch / "some", 10_000)
    large_folder = make_history(scratch / "many", 99_999)
    with_waiting = make_waiting_games(scratch / "behind", medium_folder)
    medium, baseline, large, merging = measure(
        [(PLAY, medium_folder), (openpyxl_save, medium_folder), (PLAY, large_folder), (PLAY, with_waiting)], 9
    )
    report_speedup("game on top of 10,000", medium, baseline, 15)
    # Reading takes most of a save, so parsing a file twice would go far past this limit.
    ratio = merging.milliseconds / medium.milliseconds
    target = f"{ratio:.1f} times the time with none waiting (at most 1.8; 30 MB)"
    report("the same, moving 20 games in", merging, target, ratio <= 1.8 and merging.megabytes <= 30)
    report_growth("100,000th game", large, medium)
    with_formulas = [
        (PLAY, make_formulas(scratch / f"{folder.name} formulas", folder))
        for folder in (medium_folder, large_folder)
    ]
    medium, large = measure(with_formulas, 5)
    ratio = large.milliseconds / medium.milliseconds
    target = f"{ratio:.1f} times the {medium.milliseconds:.0f} ms at 10,000 (at most 12)"
    report("the same, formula in each row", large, target, ratio <= 12)
    medium_folder = make_edited(scratch / "some edited", medium_folder)
    large_folder = make_edited(scratch / "many edited", large_folder)
    medium, baseline, large = measure(
        [(PLAY, medium_folder), (openpyxl_save, medium_folder), (PLAY, large_folder)], 9
    )
    report_speedup("the same 10,000, edited", medium, baseline, 15)
    report_growth("100,000th game, edited", large, medium)

    pupils = make_players(scratch / "class", 200, 50)
    download = Path(shutil.make_archive(str(scratch / "download" / "class"), "zip", pupils)).parent
    rank, load = [BINARY, "rank", "."], [sys.executable, "-c", OPENPYXL_LOAD]
    loose, zipped, baseline = measure([(rank, pupils), (rank, download), (load, pupils)], 5)
    report_speedup("ranking 200 players", loose, baseline, 10)
    report_speedup("the same 200, from a zip", zipped, baseline, 10)

    default = measure_review(scratch / "default", 100, 5, 21)
    report("review of the default game", default, "(at most 10 ms)", default.milliseconds <= 10)
    customs = [
        measure_review(scratch / f"{highest}-{rounds}", highest, rounds, 3)
        for highest in (200, 1_000, 10_000, 1_000_000, 1_000_000_000)
        for rounds in (3, 5, 6, 8, 12, 20, 29, 1000)
    ]
    worst = Cost(*map(max, zip(*customs, strict=True)))
    (baseline,) = measure([(openpyxl_save, None)], 9)
    ratio = worst.milliseconds / baseline.milliseconds
    target = f"{ratio:.1f} times openpyxl's first game (at most 1.5; 50 MB)"
    report(f"worst of {len(customs)} custom reviews", worst, target, ratio <= 1.5 and worst.megabytes <= 50)
    return all(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
