"""Every kind of transform and layout agrees with a plain DFT of seeded data, and writes nothing else."""
import cmath
import itertools
import math
import random
import struct
import unittest
from dataclasses import dataclass, replace
from typing import Any

from tests.libraries.fft.vendors import (C2C, C2R, D2Z, DATA_TYPES, FORWARD, INVERSE, R2C, VENDORS, Z2D, Z2Z, Vendor,
                                         check, ints, longs)

KINDS = [(C2C, FORWARD), (C2C, INVERSE), (R2C, FORWARD), (C2R, INVERSE)]
DOUBLE = {C2C: Z2Z, R2C: D2Z, C2R: Z2D}
EXEC = {C2C: "C2C", R2C: "R2C", C2R: "C2R", Z2Z: "Z2Z", D2Z: "D2Z", Z2D: "Z2D"}
# Of the error's root mean square, relative to the result's.
TOLERANCE = {"f": 2e-6, "d": 1e-14, "e": 4e-3, "b": 3e-2}
UNTOUCHED = 96.0

Embedding = tuple[tuple[int, ...], int, int]  # The sizes, the stride and the distance.


def roots(length: int, sign: int) -> list[complex]:
    return [cmath.rect(1, sign * 2 * math.pi * k / length) for k in range(length)]


def dft(values: list[complex], lengths: tuple[int, ...], sign: int) -> list[complex]:
    """Of each array in a dense batch, by the definition, one axis after another."""
    step = 1
    for length in reversed(lengths):
        powers, result = roots(length, sign), []
        for index in range(len(values)):
            k = index // step % length
            line = values[index - k * step:index + (length - k) * step:step]
            result.append(sum(value * powers[j * k % length] for j, value in enumerate(line)))
        values, step = result, step * length
    return values


def pack(numbers: list[float], precision: str) -> bytes:
    if precision == "b":
        return memoryview(pack(numbers, "f")).cast("H")[1::2].tobytes()
    return struct.pack(f"{len(numbers)}{precision}", *numbers)


def unpack(data: bytes, precision: str) -> list[float]:
    if precision == "b":
        return unpack(b"".join(b"\0\0" + data[i:i + 2] for i in range(0, len(data), 2)), "f")
    return list(struct.unpack(f"{len(data) // struct.calcsize(precision)}{precision}", data))


@dataclass(frozen=True)
class Case:
    lengths: tuple[int, ...]
    kind: int = C2C
    direction: int = FORWARD
    batch: int = 1
    precision: str = "f"
    in_place: bool = False
    embeddings: tuple[Embedding, Embedding] | None = None

    def is_real(self, side: int) -> bool:
        return self.kind == (R2C, C2R)[side]

    def counts(self, side: int) -> tuple[int, ...]:
        *outer, last = self.lengths
        return (*outer, last if self.kind == C2C or self.is_real(side) else last // 2 + 1)

    def places(self, side: int) -> list[int]:
        """Where each number of the input (0) or the output (1) lies, as the vendors' manuals say."""
        counts, width = self.counts(side), 1 if self.is_real(side) else 2
        sizes = (*counts[:-1], 2 * (counts[-1] // 2 + 1)) if self.in_place and self.is_real(side) else counts
        sizes, stride, distance = self.embeddings[side] if self.embeddings else (sizes, 1, math.prod(sizes))
        places = []
        for member, *index in itertools.product(range(self.batch), *map(range, counts)):
            offset = sum(i * math.prod(sizes[axis + 1:]) for axis, i in enumerate(index))
            places += [(member * distance + offset * stride) * width + part for part in range(width)]
        return places

    def numbers(self, side: int, values: list[complex]) -> list[float]:
        """The numbers that a side holds of a whole signal or spectrum."""
        kept = (v for i, v in enumerate(values) if i % self.lengths[-1] < self.counts(side)[-1])
        return [part for v in kept for part in ((v.real,) if self.is_real(side) else (v.real, v.imag))]

    def data(self) -> tuple[list[float], list[float]]:
        """The input, and the output that it should give."""
        seeded, size = random.Random(f"{self.lengths} {self.kind}"), math.prod(self.lengths)
        signal = [complex(seeded.uniform(-1, 1), seeded.uniform(-1, 1) if self.kind == C2C else 0)
                  for _ in range(size * self.batch)]
        if self.kind == C2R:
            return self.numbers(0, dft(signal, self.lengths, FORWARD)), self.numbers(1, [v * size for v in signal])
        return self.numbers(0, signal), self.numbers(1, dft(signal, self.lengths, self.direction))


def plan_for(vendor: Vendor, case: Case) -> tuple[int, Any]:
    """Returns a plan, and the function that executes it. The cases between them use every way to make one."""
    fft, rank = vendor.fft, len(case.lengths)
    kind = DOUBLE[case.kind] if case.precision == "d" else case.kind

    def side(index: int, array: Any) -> tuple[Any, int, int]:
        return (array(*case.embeddings[index][0]), *case.embeddings[index][1:]) if case.embeddings else (None, 1, 0)

    if case.precision in "eb" or (case.in_place and case.batch > 1):
        plan, types = vendor.create(), DATA_TYPES[case.precision]
        check(fft.XtMakePlanMany(plan, rank, longs(*case.lengths), *side(0, longs), types[not case.is_real(0)],
                                 *side(1, longs), types[not case.is_real(1)], case.batch, longs(0), types[1]))
        return plan, fft.XtExec
    simple = [*case.lengths, kind, *[case.batch] * (rank == 1)]
    if case.embeddings or (rank > 1 and case.batch > 1):
        array = longs if case.precision == "d" else ints
        many = [rank, array(*case.lengths), *side(0, array), *side(1, array), kind, case.batch]
        if array is ints:
            plan = vendor.output(fft.PlanMany, *many)
        else:
            check(fft.MakePlanMany64(plan := vendor.create(), *many, longs(0)))
    elif case.in_place:
        check(getattr(fft, f"MakePlan{rank}d")(plan := vendor.create(), *simple, longs(0)))
    else:
        plan = vendor.output(getattr(fft, f"Plan{rank}d"), *simple)
    return plan, getattr(fft, f"Exec{EXEC[kind]}")


def run(vendor: Vendor, case: Case, memory: bytes) -> bytes:
    """Both arrays start as `memory`. Returns what the output's becomes."""
    plan, execute = plan_for(vendor, case)
    source = vendor.upload(memory)
    target = source if case.in_place else vendor.upload(memory)
    check(execute(plan, source, target, case.direction))
    result = vendor.download(target, len(memory))
    check(vendor.fft.Destroy(plan))
    for address in {source, target}:
        check(vendor.runtime.Free(address))
    return result


class TransformsTest(unittest.TestCase):
    def compare(self, cases: list[Case], vendors: list[Vendor] = VENDORS) -> None:
        """The cases differ only in precision and layout."""
        given, wanted = cases[0].data()
        for case in cases:
            inputs, outputs = case.places(0), case.places(1)
            numbers = [UNTOUCHED] * (max(inputs + outputs) + 5)
            for place, number in zip(inputs, given, strict=True):
                numbers[place] = number
            memory = pack(numbers, case.precision)
            before = unpack(memory, case.precision)
            # In place, the input's elements and the padding of real rows are left undefined.
            others = sorted(set(range(len(numbers))).difference(outputs, inputs if case.in_place else []))
            for vendor in vendors:
                with self.subTest(vendor=vendor.name, case=case):
                    after = unpack(run(vendor, case, memory), case.precision)
                    error = math.dist([after[place] for place in outputs], wanted)
                    self.assertLessEqual(error, TOLERANCE[case.precision] * math.hypot(*wanted))
                    self.assertEqual([place for place in others if after[place] != before[place]], [])

    def compare_all(self, lengths: tuple[int, ...], batch: int, vendors: list[Vendor] = VENDORS) -> None:
        for kind, direction in KINDS:
            self.compare([Case(lengths, kind, direction, batch, precision, in_place)
                          for precision in "fd" for in_place in (False, True)], vendors)

    def test_each_short_length(self) -> None:
        for length in [*range(1, 37), 49, 61, 64, 67, 121, 122, 134, 169]:
            self.compare_all((length,), 1, VENDORS[:1])

    def test_ranks_and_batches(self) -> None:
        for lengths, batch in [((1,), 3), ((12,), 19), ((7,), 35), ((67,), 3), ((8, 6), 1), ((5, 9), 3), ((4, 1), 1),
                               ((1, 4), 2), ((67, 4), 1), ((3, 4, 6), 1), ((4, 5, 7), 2), ((6, 1, 2), 1)]:
            self.compare_all(lengths, batch)

    def test_advanced_layouts(self) -> None:
        layouts: list[tuple[tuple[int, ...], Embedding, Embedding]] = [
            ((10,), ((10,), 3, 34), ((10,), 2, 26)),
            ((9,), ((1,), 3, 1), ((0,), 1, 10)),  # Interleaved members. The outermost size has no effect.
            ((8,), ((8,), 1, 8), ((8,), 3, 1)),
            ((4, 6), ((5, 8), 2, 90), ((4, 7), 1, 30)),
            ((3, 4, 5), ((3, 5, 6), 1, 100), ((4, 4, 7), 3, 1)),
        ]
        for (lengths, *sides), (kind, direction) in itertools.product(layouts, KINDS):
            self.compare([Case(lengths, kind, direction, 3, precision, embeddings=(sides[0], sides[1]))
                          for precision in "fd"])

    def test_advanced_layouts_in_place(self) -> None:
        real, spectrum, strided = ((4, 10), 1, 44), ((4, 5), 1, 22), ((4, 7), 2, 60)
        for kind, direction, embeddings in [(R2C, FORWARD, (real, spectrum)), (C2R, INVERSE, (spectrum, real)),
                                            (C2C, FORWARD, (strided, strided))]:
            self.compare([Case((4, 6), kind, direction, 3, precision, True, embeddings) for precision in "fd"])

    def test_overlapping_inputs(self) -> None:
        """As in a short-time transform, whose windows overlap."""
        signal = [float(i * i % 11) for i in range(80)]
        case = Case((8,), R2C, batch=4, precision="d", embeddings=(((8,), 1, 2), ((5,), 1, 5)))
        wanted = case.numbers(1, dft([signal[place] for place in case.places(0)], (8,), FORWARD))
        for vendor in VENDORS:
            self.assertLess(math.dist(unpack(run(vendor, case, pack(signal, "d")), "d")[:40], wanted), 1e-12)

    def test_in_place_rows_that_move(self) -> None:
        """Unpadded real rows: each row's output covers the start of the next row's input."""
        self.compare([Case((6,), R2C, batch=40, in_place=True, embeddings=(((6,), 1, 6), ((4,), 1, 4)))])

    def test_16_bits(self) -> None:
        for lengths, (kind, direction) in itertools.product([(32,), (8, 16), (4, 8, 4)], KINDS):
            cases = [Case(lengths, kind, direction, 2, "e", in_place) for in_place in (False, True)]
            self.compare(cases)
            self.compare([replace(case, precision="b") for case in cases], [v for v in VENDORS if v.follows_nvidia])

    def test_long_lines_and_many(self) -> None:
        """A few impulses give a spectrum that is cheap to state, and each passes through every butterfly."""
        for length, batch in [(1 << 16, 1), (65537, 1), (2 * 3 * 5 * 7 * 11 * 13, 1), (2 * 10007, 1), (3 ** 9, 1),
                              (1000, 37)]:
            seeded, powers = random.Random(length), roots(length, FORWARD)
            signal, spectrum = [0j] * (length * batch), []
            for member in range(batch):
                a, b = seeded.sample(range(length), 2)
                signal[member * length + a], signal[member * length + b] = 1, -0.5
                spectrum += [powers[a * k % length] - 0.5 * powers[b * k % length] for k in range(length)]
            for kind, direction in [(C2C, FORWARD), (R2C, FORWARD), (C2R, INVERSE)]:
                case = Case((length,), kind, direction, batch)
                sides = (spectrum, [v * length for v in signal]) if kind == C2R else (signal, spectrum)
                given, wanted = case.numbers(0, sides[0]), case.numbers(1, sides[1])
                for precision in "fd":
                    with self.subTest(case=case, precision=precision):
                        memory = pack(given + [0.0] * (len(wanted) - len(given)), precision)
                        after = unpack(run(VENDORS[0], replace(case, precision=precision), memory), precision)
                        self.assertLess(math.dist(after[:len(wanted)], wanted),
                                        TOLERANCE[precision] * math.hypot(*wanted))

    def test_imaginary_parts_that_a_real_signal_lacks_are_ignored(self) -> None:
        for length, wanted in [(4, [21, -33, -3, 15]), (5, [30, -43.08, -3.036, -5.256, 21.38])]:
            result = run(VENDORS[0], Case((length,), C2R, INVERSE), pack([0, 2, 6, 12, 9, 8], "f"))
            self.assertLess(math.dist(unpack(result, "f")[:length], wanted), 0.01)
