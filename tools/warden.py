#!/usr/bin/env python3
"""Makes the keep's rigged figure: `tools/warden.py projects/keep/art/warden.glb`.

The warden is one skinned mesh in the colours of the keep's sheet. It stands on the origin and
looks along +Z, so its right hand is at -X. Angles are degrees about X, Y and Z.
"""

import json
import math
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Vector = tuple[float, float, float]
# Angles by joint, and under "move" how far the hips are from their place.
Pose = dict[str, Vector]
Json = dict[str, object]

INK, STEEL, BRIGHT, IRON = "1b1626", "a3a3b5", "cfd0d8", "5d5a74"
RED, FLAME, GOLD, LEATHER, GLOW = "a53a3e", "cf5f4a", "f7ce55", "66402f", "a5dce6"
OUTLINE = 0.022

# Each joint's parent, and its place at rest.
JOINTS: dict[str, tuple[str | None, Vector]] = {
    "hips": (None, (0, 0.32, 0)),
    "chest": ("hips", (0, 0.42, 0)),
    "head": ("chest", (0, 0.63, 0)),
    "plume": ("head", (0, 0.98, 0)),
    "arm.L": ("chest", (0.23, 0.57, 0)),
    "forearm.L": ("arm.L", (0.23, 0.45, 0)),
    "hand.L": ("forearm.L", (0.23, 0.33, 0)),
    "arm.R": ("chest", (-0.23, 0.57, 0)),
    "forearm.R": ("arm.R", (-0.23, 0.45, 0)),
    "hand.R": ("forearm.R", (-0.23, 0.33, 0)),
    "thigh.L": ("hips", (0.09, 0.30, 0)),
    "shin.L": ("thigh.L", (0.09, 0.17, 0)),
    "foot.L": ("shin.L", (0.09, 0.05, 0)),
    "thigh.R": ("hips", (-0.09, 0.30, 0)),
    "shin.R": ("thigh.R", (-0.09, 0.17, 0)),
    "foot.R": ("shin.R", (-0.09, 0.05, 0)),
}
NAMES = list(JOINTS)


class Ring(NamedTuple):
    """A cross-section: how far along it is, its half sizes, and the one or two joints that move it."""

    along: float
    wide: float
    deep: float
    joints: str


class Mesh:
    """Triangles with a colour and two joints at each vertex."""

    def __init__(self) -> None:
        self.positions: list[float] = []
        self.colors: list[int] = []
        self.joints: list[int] = []
        self.weights: list[int] = []
        self.indices: list[int] = []

    def loft(self, color: str, axis: int, centre: Vector, rings: Sequence[Ring], outline: bool = True) -> None:
        """An eight-sided tube through some rings. Its outline is a larger one, turned inside out."""
        self.tube(color, axis, centre, rings, False)
        if outline:
            ends = {0: -OUTLINE, len(rings) - 1: OUTLINE}
            grown = [Ring(a + ends.get(i, 0), w + OUTLINE, d + OUTLINE, j) for i, (a, w, d, j) in enumerate(rings)]
            self.tube(INK, axis, centre, grown, True)

    def tube(self, color: str, axis: int, centre: Vector, rings: Sequence[Ring], inside_out: bool) -> None:
        first = len(self.positions) // 3
        corners = [(1, 0.55), (0.55, 1), (-0.55, 1), (-1, 0.55), (-1, -0.55), (-0.55, -1), (0.55, -1), (1, -0.55)]
        for ring in rings:
            joints = [NAMES.index(name) for name in ring.joints.split()]
            for u, v in corners:
                at = list(centre)
                at[axis] += ring.along
                at[(axis + 1) % 3] += u * ring.deep
                at[(axis + 2) % 3] += v * ring.wide
                self.positions += at
                self.colors += [round(65535 * linear(byte / 255)) for byte in bytes.fromhex(color)] + [65535]
                self.joints += (joints + [0, 0, 0])[:4]
                self.weights += [255, 0, 0, 0] if len(joints) == 1 else [128, 127, 0, 0]
        last = 8 * (len(rings) - 1)
        faces = [(0, i + 1, i) for i in range(1, 7)] + [(last, last + i, last + i + 1) for i in range(1, 7)]
        for low in range(0, last, 8):
            for a, b in ((low + i, low + (i + 1) % 8) for i in range(8)):
                faces += [(a, b, b + 8), (a, b + 8, a + 8)]
        self.indices += [first + corner for face in faces for corner in (face[::-1] if inside_out else face)]


def linear(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def stiff(joint: str, *rings: Vector) -> list[Ring]:
    return [Ring(*ring, joint) for ring in rings]


def body() -> Mesh:
    mesh, x, y, z, origin = Mesh(), 0, 1, 2, (0.0, 0.0, 0.0)
    tabard = [Ring(0.24, 0.18, 0.135, "hips"), Ring(0.38, 0.15, 0.11, "hips"), Ring(0.46, 0.165, 0.12, "hips chest")]
    mesh.loft(RED, y, origin, [*tabard, *stiff("chest", (0.57, 0.18, 0.13), (0.64, 0.12, 0.09))])
    mesh.loft(LEATHER, y, origin, stiff("hips", (0.35, 0.166, 0.126), (0.40, 0.162, 0.122)), False)
    mesh.loft(GOLD, z, (0, 0.375, 0), stiff("hips", (0.11, 0.035, 0.035), (0.14, 0.035, 0.035)), False)
    mesh.loft(GOLD, z, (0, 0.52, 0), stiff("chest", (0.11, 0.055, 0.05), (0.137, 0.04, 0.035)), False)

    mesh.loft(STEEL, y, origin, stiff("head", (0.63, 0.17, 0.16), (0.68, 0.19, 0.18), (0.90, 0.19, 0.18), (0.99, 0.11, 0.10)))
    mesh.loft(GOLD, y, origin, stiff("head", (0.865, 0.197, 0.187), (0.90, 0.197, 0.187)), False)
    mesh.loft(INK, z, (0, 0.795, 0), stiff("head", (0.12, 0.04, 0.16), (0.186, 0.04, 0.125)), False)
    mesh.loft(INK, z, (0, 0.735, 0), stiff("head", (0.12, 0.06, 0.022), (0.186, 0.06, 0.022)), False)
    crest = [(-0.27, 0.02, 0.02), (-0.17, 0.06, 0.04), (0.0, 0.07, 0.045), (0.08, 0.035, 0.03)]
    mesh.loft(FLAME, z, (0, 1.04, 0), stiff("plume", *crest))

    for side, sign in (("L", 1), ("R", -1)):
        arm, forearm, hand, thigh, shin, foot = (f"{name}.{side}" for name in "arm forearm hand thigh shin foot".split())
        mesh.loft(GLOW, z, (0.065 * sign, 0.795, 0), stiff("head", (0.17, 0.02, 0.026), (0.19, 0.02, 0.026)), False)
        at = (0.23 * sign, 0.0, 0.0)
        mesh.loft(BRIGHT, y, at, stiff(arm, (0.52, 0.085, 0.09), (0.59, 0.08, 0.085), (0.63, 0.045, 0.05)))
        elbow = Ring(0.45, 0.05, 0.05, f"{arm} {forearm}")
        mesh.loft(IRON, y, at, [Ring(0.36, 0.052, 0.052, forearm), elbow, Ring(0.54, 0.05, 0.05, arm)])
        mesh.loft(STEEL, y, at, stiff(hand, (0.28, 0.05, 0.05), (0.37, 0.062, 0.062)))
        at = (0.09 * sign, 0.0, 0.0)
        knee = Ring(0.17, 0.06, 0.06, f"{thigh} {shin}")
        mesh.loft(IRON, y, at, [Ring(0.06, 0.056, 0.056, shin), knee, Ring(0.30, 0.065, 0.065, thigh)])
        mesh.loft(STEEL, y, (0.09 * sign, 0, 0.025), stiff(foot, (0.022, 0.068, 0.10), (0.09, 0.06, 0.07)))

    grip = (-0.23, 0.32, 0.0)
    mesh.loft(GOLD, z, grip, stiff("hand.R", (0.06, 0.10, 0.025), (0.095, 0.10, 0.025)))
    mesh.loft(BRIGHT, z, grip, stiff("hand.R", (0.095, 0.042, 0.014), (0.46, 0.042, 0.014), (0.55, 0.004, 0.004)))
    strap = (0.29, 0.37, 0.0)
    mesh.loft(GOLD, x, strap, stiff("forearm.L", (0.0, 0.15, 0.15), (0.03, 0.15, 0.15)))
    mesh.loft(RED, x, strap, stiff("forearm.L", (0.03, 0.12, 0.12), (0.045, 0.10, 0.10)), False)
    mesh.loft(BRIGHT, x, strap, stiff("forearm.L", (0.045, 0.045, 0.045), (0.07, 0.02, 0.02)), False)
    return mesh


GUARD: Pose = {
    "arm.L": (-10, -35, 14), "forearm.L": (-60, 0, 0), "arm.R": (0, -12, -14), "forearm.R": (-45, 0, 0),
    "thigh.L": (0, 0, 4), "thigh.R": (0, 0, -4),
}  # fmt: skip


def stride(front: str, back: str, sign: int) -> Pose:
    return {
        f"thigh.{front}": (-38, 0, 0), f"shin.{front}": (10, 0, 0), f"thigh.{back}": (30, 0, 0), f"shin.{back}": (25, 0, 0),
        "arm.R": (-22 * sign, -12, -14), "arm.L": (-10 + 14 * sign, -35, 14), "chest": (6, 9 * sign, 0),
        "head": (-3, -6 * sign, 0), "plume": (10, 0, 0), "move": (0, -0.025, 0),
    }  # fmt: skip


def passing(lifted: str) -> Pose:
    return {f"thigh.{lifted}": (-28, 0, 0), f"shin.{lifted}": (65, 0, 0), "chest": (5, 0, 0), "move": (0, 0.02, 0)}


BREATH: Pose = {"move": (0, -0.015, 0), "chest": (4, 0, 0), "head": (-3, 0, 0), "plume": (-9, 0, 0), "forearm.R": (-54, 0, 0)}
RAISED: Pose = {"chest": (-10, -28, 0), "head": (4, 20, 0), "arm.R": (-125, -10, -25), "forearm.R": (-45, 0, 0), "move": (0, 0, -0.04)}
STRUCK: Pose = {
    "chest": (18, 30, 0), "head": (-12, -24, 0), "plume": (18, 0, 0), "arm.R": (-62, -15, 0), "forearm.R": (-5, 0, 0),
    "hand.R": (65, 0, 0), "thigh.R": (-42, 0, 0), "shin.R": (35, 0, 0), "thigh.L": (32, 0, 0), "move": (0, -0.04, 0.14),
}  # fmt: skip
REELING: Pose = {
    "hips": (-12, 0, 0), "chest": (-16, 0, 5), "head": (-18, 0, 0), "plume": (22, 0, 0), "arm.L": (-45, -55, 14),
    "arm.R": (10, -12, -45), "thigh.L": (-18, 0, 4), "thigh.R": (20, 0, -4), "move": (0, -0.01, -0.08),
}  # fmt: skip
BUCKLED: Pose = REELING | {"hips": (-42, 0, 0), "thigh.L": (-25, 0, 8), "shin.L": (60, 0, 0), "shin.R": (40, 0, 0), "move": (0, -0.09, 0)}
FALLEN: Pose = {
    "hips": (-88, 0, 0), "head": (6, 28, 0), "arm.L": (0, -80, 55), "forearm.L": (-10, 0, 0), "arm.R": (0, -80, -65),
    "forearm.R": (-5, 0, 0), "thigh.L": (8, 0, 16), "thigh.R": (8, 0, -12), "move": (0, -0.17, 0.1),
}  # fmt: skip

# Each clip's keys: seconds, and what differs from GUARD.
CLIPS: dict[str, list[tuple[float, Pose]]] = {
    "idle": [(0, {}), (0.8, BREATH), (1.6, {})],
    "walk": [(0, stride("L", "R", 1)), (0.15, passing("R")), (0.3, stride("R", "L", -1)), (0.45, passing("L")), (0.6, stride("L", "R", 1))],
    "attack": [(0, {}), (0.12, RAISED), (0.2, STRUCK), (0.3, STRUCK), (0.45, {})],
    "flinch": [(0, {}), (0.08, REELING), (0.3, {})],
    "fall": [(0, {}), (0.1, REELING), (0.3, BUCKLED), (0.45, FALLEN), (0.53, FALLEN | {"hips": (-78, 0, 0)}), (0.6, FALLEN)],
}  # fmt: skip


def quaternion(angles: Vector) -> list[float]:
    """The turn about X, then Z, then Y."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(math.radians(a / 2)), math.cos(math.radians(a / 2))) for a in angles)
    x, y, z, w = cz * sx, sz * sx, sz * cx, cz * cx
    return [round(part, 6) for part in (cy * x + sy * z, cy * y + sy * w, cy * z - sy * x, cy * w - sy * y)]


class Glb:
    """A binary chunk, with its views and accessors."""

    def __init__(self) -> None:
        self.binary = b""
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, numbers: Sequence[float], code: str, shape: str, normalized: bool = False) -> int:
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[shape]
        packed = struct.pack(f"<{len(numbers)}{code}", *numbers)
        kind = {"B": 5121, "H": 5123, "f": 5126}[code]
        accessor: Json = {"bufferView": len(self.views), "componentType": kind, "count": len(numbers) // width, "type": shape}
        if normalized:
            accessor["normalized"] = True
        if code == "f" and width < 4:
            stored = struct.unpack(f"<{len(numbers)}f", packed)
            accessor["min"], accessor["max"] = ([pick(stored[i::width]) for i in range(width)] for pick in (min, max))
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(packed)})
        self.binary += packed + bytes(-len(packed) % 4)
        self.accessors.append(accessor)
        return len(self.accessors) - 1

    def animation(self, name: str, keys: list[tuple[float, Pose]]) -> Json:
        times = self.add([time for time, _ in keys], "f", "SCALAR")
        poses = [GUARD | pose for _, pose in keys]
        moves = [rest + by for pose in poses for rest, by in zip(JOINTS["hips"][1], pose.get("move", (0, 0, 0)))]
        tracks = [(0, "translation", self.add(moves, "f", "VEC3"))]
        for node, joint in enumerate(NAMES):
            if any(joint in pose for pose in poses):
                turns = [part for pose in poses for part in quaternion(pose.get(joint, (0, 0, 0)))]
                tracks.append((node, "rotation", self.add(turns, "f", "VEC4")))
        channels = [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)]
        return {"name": name, "channels": channels, "samplers": [{"input": times, "output": out} for *_, out in tracks]}

    def file(self, root: Json) -> bytes:
        root |= {"accessors": self.accessors, "bufferViews": self.views, "buffers": [{"byteLength": len(self.binary)}]}
        text = json.dumps(root, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def node(name: str) -> Json:
    parent, at = JOINTS[name]
    base = JOINTS[parent][1] if parent else (0, 0, 0)
    children = [index for index, other in enumerate(NAMES) if JOINTS[other][0] == name]
    placed: Json = {"name": name, "translation": [round(a - b, 6) for a, b in zip(at, base)]}
    return placed | {"children": children} if children else placed


def warden() -> bytes:
    glb, mesh = Glb(), body()
    attributes = {
        "POSITION": glb.add(mesh.positions, "f", "VEC3"),
        "COLOR_0": glb.add(mesh.colors, "H", "VEC4", normalized=True),
        "JOINTS_0": glb.add(mesh.joints, "B", "VEC4"),
        "WEIGHTS_0": glb.add(mesh.weights, "B", "VEC4", normalized=True),
    }
    primitive = {"attributes": attributes, "indices": glb.add(mesh.indices, "H", "SCALAR"), "material": 0}
    binds = [n for _, (x, y, z) in JOINTS.values() for n in (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)]
    return glb.file({
        "asset": {"version": "2.0", "generator": "Barrow's tools/warden.py"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": [*map(node, NAMES), {"name": "warden", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"name": "paint", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": glb.add(binds, "f", "MAT4")}],
        "animations": [glb.animation(name, keys) for name, keys in CLIPS.items()],
    })  # fmt: skip


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).write_bytes(warden())
