#!/usr/bin/env python3
"""Exports the samples, and checks each export with a reader that is not Barrow's.

    exports.py BARROW LDTK_SCHEMA

Tiled must open every map and draw its tiles as the PNG export has them. The LDtk project must pass LDtk's schema,
and the JSON export its own. It needs Tiled, pillow and jsonschema.
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import jsonschema
from PIL import Image, ImageChops

SAMPLES = ["starter", "keep", "depths"]
# Qt rounds translucent pixels otherwise than Barrow does.
MOST_DIFFERENCE = 2
# It rounds again for each that it draws, so where the light of several torches meets, so many may be off by one more.
MOST_OVERLAID = 4


def run(*words: object) -> None:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([str(word) for word in words], env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, words))} exited {done.returncode}: {done.stderr}")


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def on_grey(path: Path) -> Image.Image:
    picture = Image.open(path).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "grey"), picture).convert("RGB")


def check_maps(folder: Path) -> int:
    maps = sorted((folder / "tiled").glob("*.tmx"))
    for tiled_map in maps:
        run("tiled", "--export-map", "tmx", tiled_map, folder / "resaved.xml")
        run("tmxrasterizer", "--hide-layer", "entities", "--hide-layer", "areas", tiled_map, folder / "drawn.png")
        theirs, ours = on_grey(folder / "drawn.png"), on_grey(folder / "png" / f"{tiled_map.stem}.png")
        bands = ImageChops.difference(theirs, ours).split()
        beyond = [band.histogram()[MOST_DIFFERENCE + 1:] for band in bands]
        if theirs.size != ours.size or any(counts[0] > MOST_OVERLAID or sum(counts[1:]) for counts in beyond):
            sys.exit(f"Tiled draws {tiled_map.name} otherwise than Barrow does")
    return len(maps)


def main(barrow: str, ldtk_schema: str) -> None:
    for sample in SAMPLES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            run(barrow, "new", folder / "project", "--template", sample)
            for form in ["tiled", "ldtk", "png", "json"]:
                run(barrow, "export", folder / "project", "--format", form, "--out", folder / form, "--seeds", "1..3")
            count = check_maps(folder)
            if count != len(list((folder / "png").glob("*.png"))) or not count:
                sys.exit(f"{sample} has {count} maps, and another number of pictures")
            [project] = (folder / "ldtk").glob("*.ldtk")
            jsonschema.Draft7Validator(load(Path(ldtk_schema))).validate(load(project))
            jsonschema.validate(load(folder / "json/project.json"), load(folder / "json/project.schema.json"))
            print(f"{sample}: {count} maps open in Tiled; the LDtk and JSON exports pass their schemas")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
