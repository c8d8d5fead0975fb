#!/usr/bin/env python3
"""Imports every Aseprite and glTF file of a corpus, and compares its clips with expected.json.

    clips.py BARROW CORPUS
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Clips = list[tuple[str, float]]
# expected.json gives seconds to four places.
TOLERANCE = 1e-4


def expected_clips(entry: dict[str, Any]) -> Clips:
    if "clips" in entry:
        return [(clip["name"], clip["seconds"]) for clip in entry["clips"]]
    whole = {"name": Path(entry["path"]).stem, "from": 0, "to": entry["frames"] - 1}
    return [(tag["name"], sum(entry["durations_ms"][tag["from"] : tag["to"] + 1]) / 1000) for tag in entry["tags"] or [whole]]


def fault(barrow: str, file: Path, wanted: Clips) -> str | None:
    """What is wrong with the import of a file, if anything is."""
    with tempfile.TemporaryDirectory() as project:
        ran = subprocess.run([barrow, "import", file, "--into", project, "--json"], capture_output=True, text=True)
        if ran.returncode != 0:
            return f"exit status {ran.returncode}: {ran.stderr.strip()}"
        got = [(clip["name"], clip["seconds"]) for clip in json.loads(ran.stdout)["clips"]]
        if len(got) != len(wanted) or any(a[0] != b[0] or abs(a[1] - b[1]) > TOLERANCE for a, b in zip(got, wanted)):
            return f"expected {wanted}, got {got}"
        checked = subprocess.run([barrow, "check", project, "--json"], capture_output=True, text=True)
        findings = [json.loads(line) for line in checked.stdout.splitlines()]
        return next((found["message"] for found in findings if found["file"].startswith("animations/")), None)


def main(barrow: str, corpus: Path) -> int:
    expected = json.loads((corpus / "expected.json").read_text())
    entries = [entry for kind in ("aseprite", "aseprite_sheets", "gltf") for entry in expected[kind]]
    faults = [(entry["path"], fault(barrow, corpus / entry["path"], expected_clips(entry))) for entry in entries]
    failed = [f"{path}: {why}" for path, why in faults if why]
    print(*failed, f"clips: {len(entries) - len(failed)} of {len(entries)} files", sep="\n")
    return 1 if failed or not entries else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
