"""Plays a screen reader's part over AT-SPI: `dbus-run-session python3 reader.py BARROW`.

The editor must be asleep when the reader comes, show it its controls, obey it with no other input, and sleep again.
A reader that goes and comes back must be served too.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import pyatspi

T = TypeVar("T")


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        if found := look():
            return found
        time.sleep(0.2)
    sys.exit(f"waited in vain for {what}")


def within(node: pyatspi.Accessible) -> Iterator[pyatspi.Accessible]:
    for child in filter(None, node):
        yield child
        yield from within(child)


def control(role: str, name: str) -> pyatspi.Accessible:
    def look() -> list[pyatspi.Accessible]:
        nodes = within(pyatspi.Registry.getDesktop(0))
        return [node for node in nodes if node.name == name and node.getRoleName().endswith(role)]

    return wait_for(name, look)[0]


def is_asleep(process: int) -> bool:
    def ticks() -> list[str]:
        return Path(f"/proc/{process}/stat").read_text().split()[13:15]

    before = ticks()
    time.sleep(1)
    return ticks() == before


def announce_reader(is_there: bool) -> None:
    words = "--session --print-reply --dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set"
    value = ["string:org.a11y.Status", "string:ScreenReaderEnabled", f"variant:boolean:{str(is_there).lower()}"]
    subprocess.run(["dbus-send", *words.split(), *value], check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    announce_reader(False)
    editor = subprocess.Popen([sys.argv[1]])
    try:
        wait_for("the editor to sleep", lambda: is_asleep(editor.pid))
        announce_reader(True)
        control("button", "Open the sample: The Keep").queryAction().doAction(0)
        control("button", "Generation layout").queryAction().doAction(0)
        control("button", "Add a pass…")
        control("page tab", "Inspector tab")
        control("button", "Help").queryAction().doAction(0)
        control("button", "Manual").queryAction().doAction(0)
        control("link", "The editor")
        wait_for("the editor to sleep beside a reader", lambda: is_asleep(editor.pid))
        announce_reader(False)
        time.sleep(1)
        announce_reader(True)
        subprocess.run(["xdotool", "key", "F1"], check=True)
        control("dialog", "Keyboard shortcuts dialog")
    finally:
        editor.kill()


if __name__ == "__main__":
    main()
