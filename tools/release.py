#!/usr/bin/env python3
"""Builds the release archive for this system, with its checksum, and prints the archive's path.

It holds the program, the manual, shell completions, and the licences of all that the program is made of.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
IS_WINDOWS = sys.platform == "win32"
PROGRAM = "barrow.exe" if IS_WINDOWS else "barrow"
COMPLETIONS = {
    "bash": "barrow.bash",
    "elvish": "barrow.elv",
    "fish": "barrow.fish",
    "powershell": "_barrow.ps1",
    "zsh": "_barrow",
}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|^[ou]fl\b", re.IGNORECASE)
# These folders of a crate are no part of the program.
UNUSED = {"benches", "examples", "test", "tests"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(target_dir: Path) -> Path:
    env = dict(os.environ)
    if IS_WINDOWS:
        # An exported game is a copy of this program, and a player may not have Visual C++'s runtime.
        env["RUSTFLAGS"] = f"{env.get('RUSTFLAGS', '')} -C target-feature=+crt-static".strip()
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True, env=env)
    return target_dir / "release" / PROGRAM


def linked(packages: list[Package]) -> list[Package]:
    """Other people's crates that are in the program. The metadata also has those of tests and of the build."""
    tree = output_of("cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    ours = [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in used]
    return sorted(ours, key=lambda it: (it["name"], it["version"]))


def files_of(package: Package) -> list[Path]:
    folder = Path(package["manifest_path"]).parent
    return sorted(it for it in folder.rglob("*") if it.is_file() and not UNUSED & set(it.relative_to(folder).parts))


def font_notice(font: bytes) -> str:
    """The copyright and the licence that a font states in its own table of names."""
    (count,) = struct.unpack_from(">H", font, 4)
    tables = (struct.unpack_from(">4s4xI", font, 12 + 16 * index) for index in range(count))
    start = dict(tables)[b"name"]
    count, strings = struct.unpack_from(">HH", font, start + 2)
    found: dict[int, str] = {}
    for index in range(count):
        platform, name, length, offset = struct.unpack_from(">H4xHHH", font, start + 6 + 12 * index)
        if name in (0, 13, 14):
            text = font[start + strings + offset :][:length]
            found[name] = text.decode("mac_roman" if platform == 1 else "utf-16-be").strip()
    return "\n".join(found[name] for name in sorted(found))


def texts_of(package: Package) -> Iterator[tuple[str, str]]:
    """Each licence that comes with a crate, after the name of its file."""
    for file in files_of(package):
        if file.suffix in (".ttf", ".otf"):
            yield f"the font {file.name}", font_notice(file.read_bytes())
        elif file.suffix not in (".rs", ".toml") and (LICENCE_FILE.search(file.name) or file.with_suffix(".ttf").exists()):
            yield file.name, file.read_text(encoding="utf-8", errors="replace").strip()


def notices(packages: list[Package]) -> str:
    listed: list[str] = []
    # The same words are given once, however they are laid out.
    texts: dict[str, tuple[str, list[str]]] = {}
    for package in packages:
        name = f"{package['name']} {package['version']}"
        if not package["license"] and not package["license_file"]:
            sys.exit(f"{name} states no licence")
        by = ", ".join(author.split(" <")[0] for author in package["authors"])
        facts = [package["license"] or package["license_file"], by and f"by {by}", package["repository"]]
        listed.append(f"{name}: {'; '.join(fact for fact in facts if fact)}")
        for file, text in texts_of(package):
            if text:
                texts.setdefault(" ".join(text.split()), (text, []))[1].append(f"{name} ({file})")
    head = (
        "Barrow, and each game that it exports, holds Rust's standard library (MIT OR Apache-2.0) and these crates,\n"
        "with the fonts that they embed. The source of each is at its address. The texts of their licences follow."
    )
    sections = (f"{'=' * 100}\n" + "\n".join(users) + f"\n{'-' * 100}\n{text}" for text, users in texts.values())
    return "\n\n".join([head, "\n".join(listed), *sections]) + "\n"


def lay_out(folder: Path, program: Path, packages: list[Package]) -> None:
    (folder / "completions").mkdir(parents=True)
    shutil.copyfile(program, folder / PROGRAM)
    (folder / PROGRAM).chmod(0o755)
    for file in ("LICENSE", "README.md"):
        shutil.copyfile(ROOT / file, folder / file)
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=shutil.ignore_patterns("*.sh", "*.py", ".*"))
    (folder / "NOTICES.txt").write_bytes(notices(packages).encode())
    for shell, file in COMPLETIONS.items():
        (folder / "completions" / file).write_bytes(output_of(folder / PROGRAM, "completions", shell).encode())


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack(folder: Path, out: Path) -> Path:
    out.mkdir(parents=True, exist_ok=True)
    if IS_WINDOWS:
        return Path(shutil.make_archive(str(out / folder.name), "zip", folder.parent, folder.name))
    archive = out / f"{folder.name}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name, filter=without_owner)
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, metavar="FILE", help="pack this build of barrow, and build nothing")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write; by default dist/ in cargo's target folder")
    arguments = parser.parse_args()
    if arguments.program and not arguments.program.is_file():
        parser.error(f"{arguments.program} is not a file")

    host = output_of("rustc", "-vV").split("host: ")[1].split()[0]
    metadata = json.loads(output_of("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", host))
    version = next(it["version"] for it in metadata["packages"] if it["name"] == "barrow")
    target_dir = Path(metadata["target_directory"])
    program = arguments.program.resolve() if arguments.program else build(target_dir)
    if output_of(program, "--version").strip() != f"barrow {version}":
        sys.exit(f"{program} is not barrow {version}")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / f"barrow-{version}-{host}"
        lay_out(folder, program, linked(metadata["packages"]))
        archive = pack(folder, (arguments.out or target_dir / "dist").resolve())
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())
    print(archive)


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
