#!/usr/bin/env python3
"""Builds the downloads: a .zip for Windows and a .tar.gz for Linux, in target/downloads.

It runs on Debian or Ubuntu. For Windows it needs the package gcc-mingw-w64-x86-64-win32, and
`rustup target add x86_64-pc-windows-gnu`.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
WINDOWS = "x86_64-pc-windows-gnu"
PLAYABLE_FILES = ["play_with_buttons.xlsm", "play_without_macros.xlsx"]
FEATURES = ["--locked", "--features", "window"]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MINGW_LICENCE = Path("/usr/share/doc/mingw-w64-common/copyright")

Crate = dict[str, Any]


def run(*command: str) -> str:
    done = subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"error: `{' '.join(command)}` failed")
    return done.stdout.strip()


def rust_documents() -> Path:
    return Path(run("rustc", "--print", "sysroot")) / "share/doc/rust"


def build_program(target: list[str], profile: str) -> Path:
    options = [*FEATURES, *target, "--profile", profile, "--message-format", "json-render-diagnostics"]
    messages = map(json.loads, run("cargo", "build", *options).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def linked_crates(target: list[str], all_crates: list[Crate]) -> list[Crate]:
    """Returns the third-party crates that are linked into the program.

    Procedural macros and build dependencies are left out, because they only run during the build.
    """
    tree = run("cargo", "tree", *FEATURES, *target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [
        crate for crate in all_crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def licence_files(crate: Crate) -> list[Path]:
    folder = Path(crate["manifest_path"]).parent
    files = [file for file in sorted(folder.iterdir()) if file.is_file() and LICENCE_FILE.match(file.name)]
    # Some crates name their licence but do not include its text. The Boost licence (BSL-1.0) does
    # not require a notice in a compiled program.
    if not files and "Apache-2.0" in crate["license"]:
        files = [rust_documents() / "licenses/Apache-2.0.txt"]
    if not files and crate["license"] != "BSL-1.0":
        sys.exit(f"error: {crate['name']} has no text for its licence, {crate['license']}")
    return files + sorted(folder.glob("fonts/*.txt"))


def licence_notices(crates: list[Crate]) -> str:
    """Returns a list of the crates, then each licence text once, under the crates that use it."""
    lines = ["Number Guess contains these libraries and fonts. The texts of their licences follow.", ""]
    users: dict[str, list[str]] = {}
    for crate in crates:
        name = f"{crate['name']} {crate['version']}"
        lines.append(f"{name}: {crate['license']}")
        for file in licence_files(crate):
            text = file.read_text(encoding="utf-8").strip("\n")
            users.setdefault(text, []).append(f"{name} ({file.name})")
    for text, names in users.items():
        lines += ["", "=" * 80, *names, "=" * 80, "", text]
    return "\n".join(lines) + "\n"


def stage_files(folder: Path, system: str, profile: str, all_crates: list[Crate]) -> None:
    target = ["--target", WINDOWS] if system == "windows" else []
    licences = folder / "licences"
    licences.mkdir(parents=True)
    shutil.copy(build_program(target, profile), folder)
    for name in PLAYABLE_FILES:
        shutil.copy(PROJECT / "output" / name, folder)
    shutil.copytree(HERE / system, folder, dirs_exist_ok=True)
    shutil.copy(PROJECT / "LICENSE", licences / "number-guess.txt")
    (licences / "libraries-and-fonts.txt").write_text(
        licence_notices(linked_crates(target, all_crates)), encoding="utf-8"
    )
    shutil.copy(rust_documents() / "COPYRIGHT-library.html", licences / "rust-standard-library.html")
    if system == "windows":
        shutil.copy(MINGW_LICENCE, licences / "mingw-w64.txt")


def package(system: str, profile: str) -> str:
    metadata = json.loads(run("cargo", "metadata", *FEATURES, "--format-version", "1"))
    root_crate = next(crate for crate in metadata["packages"] if crate["id"] == metadata["resolve"]["root"])
    triple = WINDOWS if system == "windows" else run("rustc", "--print", "host-tuple")
    name = f"number-guess-{root_crate['version']}-{system}-{triple.split('-')[0]}"
    archive = str(Path(metadata["target_directory"]) / "downloads" / name)
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging) / name
        stage_files(folder, system, profile, metadata["packages"])
        # Only the .tar.gz has a top-level folder, because Extract All on Windows creates one itself.
        if system == "windows":
            return shutil.make_archive(archive, "zip", folder)
        return shutil.make_archive(archive, "gztar", staging, name, owner="root", group="root")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["windows", "linux"], help="build one of the two")
    parser.add_argument("--profile", default="release", help="cargo's profile (default: release)")
    options = parser.parse_args()
    for system in [options.only] if options.only else ["windows", "linux"]:
        print(package(system, options.profile))


if __name__ == "__main__":
    main()
