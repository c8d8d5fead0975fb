#!/usr/bin/env python3
"""Uses a release archive or an installed program as a stranger would: with no checkout, an empty home, and awkward paths.

Of each template it makes a project, checks and tests it, exports it, and runs the export from another place.
"""

from __future__ import annotations

import argparse
import contextlib
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

ENDING = ".exe" if sys.platform == "win32" else ""
PACKED = ["LICENSE", "NOTICES.txt", "README.md", "docs/install.md", "completions/barrow.bash", "completions/_barrow"]
# What a program needs of the environment to start at all.
KEPT = ["PATH", "SYSTEMROOT", "TEMP", "TMP"]
PATIENCE_SECONDS = 180


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"not so: {what}")


def wait_for(what: str, look: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not look():
        require(time.monotonic() < deadline, what)
        time.sleep(0.2)


def unpack(archive: Path, into: Path) -> Path:
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    require(Path(f"{archive}.sha256").read_text().split() == [checksum, archive.name], "the checksum fits")
    shutil.unpack_archive(archive, into)
    (folder,) = into.iterdir()
    for file in PACKED:
        require((folder / file).stat().st_size > 0, f"the archive has {file}")
    notices = (folder / "NOTICES.txt").read_text(encoding="utf-8")
    for words in ("bevy_ecs", "Apache License", "SIL OPEN FONT LICENSE", "UBUNTU FONT LICENCE"):
        require(words in notices, f"the notices have {words}")
    return folder / f"barrow{ENDING}"


class Stranger:
    def __init__(self, barrow: Path, home: Path, pictures: Path | None) -> None:
        self.barrow, self.home, self.pictures = barrow, home, pictures
        self.env = {key: os.environ[key] for key in KEPT if key in os.environ}
        self.env |= dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "XDG_RUNTIME_DIR"], str(home))

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.home, env=self.env, capture_output=True, encoding="utf-8", check=False)

    def run(self, *command: str | Path) -> str:
        ran = self.attempt(*command)
        require(ran.returncode == 0, f"{command} succeeds\n{ran.stdout}{ran.stderr}")
        return ran.stdout

    @contextlib.contextmanager
    def running(self, *command: str | Path, output: int | None = None) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(command, cwd=self.home, env=self.env, stdout=output, stderr=output) as process:
            try:
                yield process
            finally:
                process.terminate()

    @contextlib.contextmanager
    def screen(self) -> Iterator[None]:
        words = ["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
        with self.running("Xvfb", *words, output=subprocess.PIPE) as server:
            assert server.stdout
            self.env["DISPLAY"] = f":{int(server.stdout.readline())}"
            with self.running("openbox", output=subprocess.DEVNULL):
                wait_for("the window manager starts", lambda: self.attempt("xdotool", "get_num_desktops").returncode == 0)
                yield

    def templates(self) -> list[str]:
        refusal = self.attempt(self.barrow, "new", "x", "--template", "?").stderr
        return refusal.split("[possible values: ")[1].split("]")[0].split(", ")

    def play(self, command: list[str | Path], start: str, folder: Path, picture: str) -> None:
        """Walks in a window until two recordings, which must verify, have the party on different cells."""
        arrows, cells = itertools.cycle(["Up", "Right", "Down", "Left"]), set()
        with self.running(*command) as process:

            def has_window() -> bool:
                require(process.poll() is None, f"{command} keeps running")
                return self.attempt("xdotool", "getactivewindow", "getwindowname").stdout.strip() not in ("", "Barrow")

            def has_moved() -> bool:
                has_window()
                self.run("xdotool", "key", next(arrows), "sleep", "0.3", "key", "F8", "sleep", "0.5")
                for recording in (folder / "recordings").glob("*.rec"):
                    cells.add(tuple(json.loads(self.run(self.barrow, "replay", recording, "--json"))["at"]))
                return len(cells) > 1

            wait_for(f"{command} opens a window", has_window)
            self.run("xdotool", "sleep", "1", "key", start)
            wait_for(f"the party walks in {command}", has_moved)
            if self.pictures:
                self.run("import", "-window", "root", self.pictures / f"{picture}.png")
        wait_for("the window goes", lambda: self.attempt("xdotool", "getactivewindow", "getwindowname").returncode)

    def use(self, template: str) -> None:
        project, out, moved = (self.home / f"{name} {template}" for name in ("Crypte é 地下", "out", "Jeu à 遊ぶ"))
        self.run(self.barrow, "new", project.name, "--template", template)
        self.run(self.barrow, "check", project.name)
        self.run(self.barrow, "test", project.name)
        if "DISPLAY" in self.env:
            self.play([self.barrow, project.name], "F5", project, f"{template}-editor")
        exported = self.run(self.barrow, "export", project.name, "--format", "game", "--out", out.name, "--json")
        out.rename(moved)
        shutil.rmtree(project)
        (game,) = (moved / file for file in json.loads(exported)["files"] if file != "game.barrow")
        require("A game made with Barrow" in self.run(game, "--help"), "the export is a game")
        if "DISPLAY" in self.env:
            self.play([game], "Return", moved, f"{template}-game")
        shutil.rmtree(moved)
        print(f"ok {template}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an archive of tools/release.py, or a program")
    parser.add_argument("--window", action="store_true", help="also play both in windows; needs Xvfb, openbox and xdotool")
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="keep a picture of each window; needs ImageMagick")
    arguments = parser.parse_args()
    file = arguments.file.resolve()
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        home = Path(scratch) / "Zoë 的 home"
        home.mkdir()
        barrow = unpack(file, Path(scratch) / "Téléchargements 下载") if file.suffix in (".gz", ".zip") else file
        stranger = Stranger(barrow, home, arguments.pictures and arguments.pictures.resolve())
        if arguments.window:
            stack.enter_context(stranger.screen())
        for template in stranger.templates():
            stranger.use(template)


if __name__ == "__main__":
    main()
