#!/usr/bin/env python3
"""Runs each line of instructions.txt on edge cases and random operands, and compares with a real GPU.

On a machine with one, `instructions_test.py --record FOLDER_OF_LIBCUDA` rewrites the record."""
import ctypes as C
import itertools
import os
import random
import re
import struct
import sys
import unittest
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
from drive import LIBRARIES, Device, load, start  # noqa: E402

# This code runs once, so the engine that compiles faster is the faster one.
os.environ.setdefault("GPURTC_ENGINE", "reference")
HERE = Path(__file__).parent
THREADS, SLOTS, PER_KERNEL = 128, 16, 48
REGISTER = {"p": "pred", "h": "b16", "l": "b64", "d": "b64", "D": "b64", "m": "b64"}
LETTER = re.compile(r"\b([phrlfdnmFDHBE])\b(?:\*(\d))?")

WORDS = [0, 1, 2, 31, 32, 33, 63, 64, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x3c00bc00, 0x7c00fc00, 0x7f800001,
         0x7fffffff, 0x80000000, 0x80000001, 0xffffff80, 0xffffffff]
REALS = [0.0, 1.0, 0.5, 1.5, 2.5, 127.5, 255.5, 448.0, 65504.0, 65520.0, 2.0**31, 2.0**32, 2.0**63, 2.0**64, 3e38,
         2.0**-126, 2.0**-130, 2.0**-149, 2.0**-24, float("inf"), float("nan")]


def bits(code, *values):
    return int.from_bytes(struct.pack(f"<{len(values)}{code}", *values), "little")


def draw(letter, source):
    """Uses only getrandbits, whose results no version of Python changes."""
    def pick(values):
        return values[source.getrandbits(16) % len(values)]

    def small():
        return float(pick(range(-4, 5)))

    def real():
        ordinary = source.getrandbits(53) * 2.0**pick(range(-70, -30))
        return pick([1, -1]) * pick([pick(REALS), ordinary])

    def word():
        return pick([pick(WORDS), source.getrandbits(32)])

    return {"p": lambda: pick([0, 1]), "h": word, "r": word, "m": word, "n": lambda: pick(range(41)),
            "l": lambda: pick([word(), word() << 32 | word()]), "f": lambda: bits("f", real()),
            "d": lambda: bits("d", real()), "F": lambda: bits("f", small()), "D": lambda: bits("d", small()),
            "H": lambda: bits("e", small(), small()),
            "B": lambda: bits("f", small()) >> 16 | bits("f", small()),
            "E": lambda: bits("B", *(pick([0, 0x38, 0x40, 0xb8, 0xc4]) for _ in range(4)))}[letter]()


POOLS = "phrlfdnmFDHBE"


def operands():
    source = random.Random(1)
    return b"".join(struct.pack("<Q", draw(letter, source)) for letter in POOLS for _ in range(SLOTS * THREADS))


def instructions():
    for line in (HERE / "instructions.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            parts = [part.split(",") if i % 2 else [part] for i, part in enumerate(re.split("<(.*?)>", line))]
            yield from map("".join, itertools.product(*parts))


def spell(instruction, first_result):
    """Returns the PTX, and the letters of its results."""
    opcode, result, inputs = re.fullmatch(r"(\S+) (\{.*?\}|[^,]*)(.*)", instruction).groups()
    before, after, results, numbers = [], [], [], itertools.count()

    def register(letter, is_result):
        index = next(numbers)
        name, kind = f"x{index}", REGISTER.get(letter, "b32")
        before.append(f".reg .{kind} {name};")
        if is_result:
            place = f"[out+{8 * THREADS * (first_result + len(results))}]"
            after.append(f"@{name} st.b32 {place}, 1;" if letter == "p" else f"st.{kind} {place}, {name};")
            results.append(letter)
        elif letter == "m":
            before.append(f"add.u64 {name}, base, {8 * THREADS * SLOTS * POOLS.index(letter)};")
        else:
            place = f"[in+{8 * THREADS * (SLOTS * POOLS.index(letter) + index % SLOTS)}]"
            before.append(f"ld.b32 t, {place}; setp.ne.b32 {name}, t, 0;" if letter == "p"
                          else f"ld.{kind} {name}, {place};")
        return name

    def fill(text, is_result):
        return LETTER.sub(lambda m: ", ".join(register(m[1], is_result) for _ in range(int(m[2] or 1))), text)

    text = f"{opcode} {fill(result, True)}{fill(inputs, False)};"
    return "{ " + " ".join([*before, text, *after]) + " }", results


def module_of(batch):
    lines, results = [], []
    for instruction in batch:
        text, letters = spell(instruction, sum(map(len, results)))
        lines.append(text)
        results.append(letters)
    return """.version 8.5\n.target sm_90\n.address_size 64
.entry test(.param .u64 a, .param .u64 b) { .reg .b64 base, in, out; .reg .b32 t;
ld.param.u64 base, [a]; ld.param.u64 out, [b]; mov.u32 t, %tid.x;
mad.wide.u32 in, t, 8, base; mad.wide.u32 out, t, 8, out;\n""" + "\n".join(lines) + "\n}", results


def without_payload(letter, value):
    infinity, sign = {"f": (0x7f800000, 1 << 31), "d": (0x7ff << 52, 1 << 63)}.get(letter, (1 << 64, 0))
    return infinity + 1 if value & ~sign > infinity else value


def results_on(libraries):
    device, everything = Device("nvrtc", libraries), list(instructions())
    data = device.upload(operands())
    for first in range(0, len(everything), PER_KERNEL):
        batch = everything[first:first + PER_KERNEL]
        text, results = module_of(batch)
        size = 8 * THREADS * sum(map(len, results))
        out = device.upload(bytes(size))
        start(device, load(device, text), [data, out], threads=THREADS)
        values = iter(memoryview(device.download(out, size)).cast("Q"))
        for instruction, letters in zip(batch, results):
            yield instruction, [without_payload(letter, next(values)) for letter in letters for _ in range(THREADS)]


def checksums_on(libraries):
    return [f"{zlib.crc32((C.c_uint64 * len(values))(*values)):08x} {instruction}"
            for instruction, values in results_on(libraries)]


class InstructionsTest(unittest.TestCase):
    def test_results_are_those_of_an_h100(self):
        ours, recorded = checksums_on(LIBRARIES), (HERE / "instructions.golden").read_text().splitlines()
        self.assertEqual(len(ours), len(recorded))
        self.assertEqual([line for line, wanted in zip(ours, recorded) if line != wanted], [])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--record"]:
        (HERE / "instructions.golden").write_text("\n".join(checksums_on(sys.argv[2])) + "\n")
    else:
        unittest.main()
