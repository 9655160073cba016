"""Every family of matrix instructions, on both engines.

Where each element lies is written here as the vendors' manuals and libraries give it, in plain arithmetic. The
elements are small integers, so every sum is exact in any order. NVIDIA's cases give the same results on an H200.
"""
import os
import random
import struct
import unittest
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from types import SimpleNamespace

from tests.conformance.kernels import check_kernels as kernels

LIBRARIES = "prefix/sdk/lib"
ENGINES = [{"GPURTC_ENGINE": "vector"}, {"GPURTC_ENGINE": "reference"}]
CHECKED = {"GPURTC_CHECK": "all,strict"}

os.environ.pop("GPURTC_DATA_DIR", None)

# From a thread and the number of its value to a row, a column and perhaps a batch. B's rows are the result's columns.
Place = Callable[[int, int], tuple[int, ...]]


def float_bits(value: int) -> int:
    return int.from_bytes(struct.pack("<f", value), "little")


def byte_float(fraction: int, bias: int) -> Callable[[int], int]:
    def encode(value: int) -> int:
        bits = float_bits(abs(value)) - (127 - bias << 23) >> 23 - fraction
        return bits | (value < 0) << 7 if value else 0
    return encode


# The bits of each type, and how it holds an integer.
TYPES: dict[str, tuple[int, Callable[[int], int]]] = {
    "f64": (64, lambda x: int.from_bytes(struct.pack("<d", x), "little")),
    "f32": (32, float_bits),
    "tf32": (32, lambda x: float_bits(x) | (0x1abc if x else 0)),
    "f16": (16, lambda x: int.from_bytes(struct.pack("<e", x), "little")),
    "bf16": (16, lambda x: float_bits(x) >> 16),
    "e4m3": (8, byte_float(3, 7)), "e5m2": (8, byte_float(2, 15)),
    "e4m3fnuz": (8, byte_float(3, 8)), "e5m2fnuz": (8, byte_float(2, 16)),
    "s32": (32, lambda x: x % 2**32),
    "s8": (8, lambda x: x % 256), "u8": (8, int), "s4": (4, lambda x: x % 16), "u4": (4, int),
}


@dataclass
class Matrix:
    element: str
    values: int
    place: Place

    def words(self, threads: int, number: Callable[[tuple[int, ...]], int]) -> list[list[int]]:
        bits, encode = TYPES[self.element]
        packed = [sum(encode(number(self.place(t, i))) << i * bits for i in range(self.values)) for t in range(threads)]
        return [[each >> shift & 0xffffffff for shift in range(0, self.values * bits, 32)] for each in packed]


@dataclass
class Product:
    """`code` updates the words c[] from a[] and b[]. AS(type, words) reads them as another type."""
    code: str
    a: Matrix
    b: Matrix
    c: Matrix
    threads: int = 32
    saturates: bool = False

    def operands(self, seed: int) -> list[list[list[int]]]:
        """The words that each thread has of A, B, C and D."""
        generator = random.Random(seed)

        def fill(matrix: Matrix) -> dict[tuple[int, ...], int]:
            choices = {"u8": range(120, 136), "u4": range(16)}.get(matrix.element, range(-3, 4))
            if matrix is self.c and self.saturates:
                choices = range(-2**31 + 1, 2**31, 2**32 - 2)
            return {matrix.place(t, i): generator.choice(choices)
                    for t in range(self.threads) for i in range(matrix.values)}

        a, b, c = fill(self.a), fill(self.b), fill(self.c)
        depth = range(1 + max(place[1] for place in b))

        def result(place: tuple[int, ...]) -> int:
            row, column, *batch = place
            total = c[place] + sum(a.get((row, k, *batch), 0) * b[(column, k, *batch)] for k in depth)
            return max(-2**31, min(total, 2**31 - 1)) if self.saturates else total

        return [self.a.words(self.threads, a.__getitem__), self.b.words(self.threads, b.__getitem__),
                self.c.words(self.threads, c.__getitem__), self.c.words(self.threads, result)]


def run(api: str, case: SimpleNamespace, variables: dict[str, str]) -> bytes:
    os.environ.update(variables)
    return kernels.Device(api, LIBRARIES).run(case, kernels.compile_case(api, LIBRARIES, case, []))


def instruction(opcode: str, a: Matrix, b: Matrix, c: Matrix) -> Product:
    """PTX or TIX."""
    lists, operands = [], []
    for name, matrix in ("c", c), ("a", a), ("b", b):
        count = matrix.values * TYPES[matrix.element][0] // 32
        lists.append("{" + ", ".join(f"%{len(operands) + i}" for i in range(count)) + "}")
        operands += [f'"+r"(c[{i}])' if name == "c" else f'"r"({name}[{i}])' for i in range(count)]
    results = ", ".join(each for each in operands if "+" in each)
    inputs = ", ".join(each for each in operands if "+" not in each)
    return Product(f'asm volatile("{opcode}.{c.element}.{a.element}.{b.element}.{c.element} '
                   f'{", ".join(lists)}, {lists[0]};" : {results} : {inputs});', a, b, c, saturates="sat" in opcode)


def builtin(call: str, factor: str, sums: str, a: Matrix, b: Matrix, c: Matrix, threads: int = 64) -> Product:
    """`call` names its operands A, B and C."""
    return Product(f"""auto A = AS({factor}, a); auto B = AS({factor}, b); auto C = AS({sums}, c);
                       C = __builtin_{call}; memcpy(c, &C, sizeof C);""", a, b, c, threads)


def ptx_a(element: str, values: int) -> Matrix:
    n = 32 // TYPES[element][0]
    return Matrix(element, values, lambda t, i: (t // 4 + i // n % 2 * 8, t % 4 * n + i % n + i // (2 * n) * 4 * n))


def ptx_b(element: str, values: int) -> Matrix:
    n = 32 // TYPES[element][0]
    return Matrix(element, values, lambda t, i: (t // 4 + i // (2 * n) * 8, t % 4 * n + i % n + i // n % 2 * 4 * n))


def ptx_c(element: str, values: int) -> Matrix:
    return Matrix(element, values, lambda t, i: (t // 4 + i % 4 // 2 * 8, t % 4 * 2 + i % 2 + i // 4 * 8))


def sparse(element: str, depth: int, selector: int) -> Product:
    """mma.sp. Each row keeps a pair from each of its groups of four units."""
    bits = TYPES[element][0]
    n, unit = 32 // bits, 16 if bits >= 16 else 8
    pairs = [0b0100, 0b1110] if element == "tf32" else [0b0100, 0b1000, 0b1100, 0b1001, 0b1101, 0b1110]
    groups = depth * bits // unit // 4

    def pair(row: int, group: int) -> int:
        return pairs[(row + row // 8 + group + group // 3) % len(pairs)]

    def place(t: int, i: int) -> tuple[int, ...]:
        row, kept = ptx_a(element, 0).place(t, i)
        number, offset = divmod(kept * bits, unit)
        return row, ((number // 2 * 4 + (pair(row, number // 2) >> number % 2 * 2 & 3)) * unit + offset) // bits

    def metadata(t: int) -> int:
        supplier = t % 4 - selector * groups // 4
        if not 0 <= supplier < groups // 4:
            return 0x44444444
        if unit == 16:
            return sum(pair(t // 4 + i // 4 * 8, supplier * 4 + i % 4) << 4 * i for i in range(8))
        return sum(pair(t // 4 + supplier % 2 * 8, supplier // 2 * 8 + i) << 4 * i for i in range(8))

    b = Matrix(element, depth // 4, lambda t, i: (t // 4, t % 4 * n + i % n + i // n * 4 * n))
    product = instruction(f"mma.sp.sync.aligned.m16n8k{depth}.row.col", Matrix(element, depth // 4, place), b,
                          ptx_c("s32" if unit == 8 else "f32", 4))
    number = product.code.count('"r"') + 4
    product.code = (f"const unsigned e[] = {{{', '.join(hex(metadata(t)) for t in range(32))}}};" +
                    product.code.replace('};" :', f'}}, %{number}, {selector};" :')[:-2] + ', "r"(e[t % 32]));')
    return product


def in_runs(element: str, values: int, side: int = 16) -> Matrix:
    return Matrix(element, values, lambda t, i: (t % side, t // side * values + i))


def rows_in_fours(element: str, side: int) -> Matrix:
    return Matrix(element, side * side // 64, lambda t, i: (i % 4 + t // side * 4 + i // 4 * 8, t % side))


class MatricesTest(unittest.TestCase):
    def check(self, api: str, profile: str, products: list[Product], threads: int,
              modes: list[dict[str, str]] = ENGINES, preamble: str = "", options: tuple[str, ...] = ()) -> None:
        """Each group of threads in the block gets other matrices."""
        tables, steps, expected = "", "", []
        for number, product in enumerate(products):
            groups = [product.operands(100 * number + group) for group in range(threads // product.threads)]
            a, b, c, d = ([words for group in groups for words in group[i]] for i in range(4))
            steps += "{"
            for name, rows in ("a", a), ("b", b), ("c", c):
                size = len(rows[0])
                tables += f"__device__ unsigned {name}{number}[] = {{{', '.join(map(hex, sum(rows, [])))}}};\n"
                steps += f"unsigned {name}[{size}]; memcpy({name}, {name}{number} + t * {size}, {4 * size});"
            steps += f"""{product.code}
                memcpy(out + {sum(map(len, expected))} + t * {len(d[0])}, c, sizeof c); }}"""
            expected.append(sum(d, []))
        source = f"""{preamble}
            #define V(T, count) T __attribute__((ext_vector_type(count)))
            #define AS(T, words) [&] {{ T x; memcpy(&x, words, sizeof x); return x; }}()
            {tables}
            extern "C" __global__ void test(const unsigned* in, unsigned* out) {{
              const int t = threadIdx.x + threadIdx.y * blockDim.x;
              {steps}
            }}"""
        case = SimpleNamespace(name="test", source=source, options=list(options), grid=[1, 1, 1],
                               block=[threads // 2, 2, 1], shared=0, launches=1, is_cooperative=False, fill=0xcd,
                               size=4 * sum(map(len, expected)))
        for mode in modes:
            with ProcessPoolExecutor(1, get_context("spawn")) as child:
                output = child.submit(run, api, case, {"GPURTC_PROFILE": profile, **mode}).result()
            words = [word for word, in struct.iter_unpack("<I", output)]
            for product, wanted in zip(products, expected):
                with self.subTest(product.code, **mode):
                    self.assertTrue(words[:len(wanted)] == wanted)
                del words[:len(wanted)]

    def test_nvidia(self) -> None:
        def pair(t: int) -> int:
            return t // 4 % 4

        def along(t: int, i: int) -> tuple[int, ...]:
            return t % 4 + t // 16 * 4, i, pair(t)

        def across(t: int, i: int) -> tuple[int, ...]:
            return i + t // 16 * 4, t % 4, pair(t)

        floats = Matrix("f32", 8, lambda t, i: ((t & 1) + (i & 2) + t // 16 * 4, (i & 5) + (t & 2), pair(t)))
        mma = "mma.sync.aligned."
        halves = instruction(mma + "m16n8k16.row.col", ptx_a("f16", 8), ptx_b("f16", 4), ptx_c("f32", 4))
        products = [
            halves,
            instruction(mma + "m16n8k8.row.col", ptx_a("tf32", 4), ptx_b("tf32", 2), ptx_c("f32", 4)),
            instruction(mma + "m16n8k32.row.col.satfinite", ptx_a("u8", 16), ptx_b("s8", 8), ptx_c("s32", 4)),
            instruction(mma + "m16n8k64.row.col", ptx_a("s4", 32), ptx_b("u4", 16), ptx_c("s32", 4)),
            instruction(mma + "m16n8k32.row.col", ptx_a("e4m3", 16), ptx_b("e5m2", 8), ptx_c("f32", 4)),
            instruction(mma + "m8n8k4.row.col", Matrix("f16", 4, along), Matrix("f16", 4, along), floats),
            instruction(mma + "m8n8k4.col.row", Matrix("f16", 4, across), Matrix("f16", 4, across),
                        Matrix("f16", 8, along)),
        ]
        self.check("nvrtc", "cuda:sm_90", products, 64, ENGINES + [CHECKED],
                   options=("-arch=sm_90",))
        # Two warps of CUDA are one wave here.
        self.check("nvrtc", "dcu", [halves], 64, options=("-arch=sm_80",))

    def test_sparse(self) -> None:
        products = [sparse("f16", 16, 3), sparse("bf16", 32, 1), sparse("tf32", 16, 0), sparse("s8", 32, 1),
                    sparse("s4", 128, 0)]
        self.check("nvrtc", "cuda:sm_90", products, 32, options=("-arch=sm_80",))

    def test_lanes_that_come_by_different_ways(self) -> None:
        product = instruction("mma.sync.aligned.m16n8k16.row.col", ptx_a("f16", 8), ptx_b("f16", 4), ptx_c("f32", 4))
        product.code = f"if (t % 3) {{ __nanosleep(1); {product.code} __threadfence(); }} else {{ {product.code} }}"
        self.check("nvrtc", "cuda:sm_80", [product, product], 64, options=("-arch=sm_80",))

    def test_cdna(self) -> None:
        def mfma(name: str, factor: str, a: Matrix, c: Matrix, b: Matrix | None = None,
                 flags: str = "0, 0, 0") -> Product:
            number = {"f32": "float", "f64": "double", "s32": "int"}[c.element]
            return builtin(f"amdgcn_mfma_{name}(A, B, C, {flags})", factor,
                           f"V({number}, {c.values})" if c.values > 1 else number, a, b or a, c)

        def whole_rows(element: str, values: int, side: int) -> Matrix:
            return Matrix(element, values, lambda t, i: (t % side, i, t // side))

        quads = Matrix("f32", 4, lambda t, i: (i, t % 4, t // 4))
        # Each eight products take A from the third of them, and B comes from the second quarter of the wave.
        broadcast = mfma("f32_4x4x4f16", "V(_Float16, 4)", whole_rows("f16", 4, 4), quads, flags="3, 2, 5")
        repeat = """a[i] = __shfl(a[i], t / 32 * 32 + 8 + t % 4); b[i] = __shfl(b[i], 16 + t % 16);"""
        broadcast.code = f"""unsigned saved[4]; memcpy(saved, c, 16); {{ {broadcast.code} }}
            for (int i = 0; i < 2; ++i) {{ {repeat} }}
            auto plain = __builtin_amdgcn_mfma_f32_4x4x4f16(AS(V(_Float16, 4), a), AS(V(_Float16, 4), b),
                                                             AS(V(float, 4), saved), 0, 0, 0);
            bool same = true;
            for (int i = 0; i < 4; ++i) same &= __float_as_uint(plain[i]) == c[i];
            memcpy(a, a0 + 2 * t, 8); memcpy(b, b0 + 2 * t, 8); memcpy(c, saved, 16);
            {mfma("f32_4x4x4f16", "V(_Float16, 4)", broadcast.a, quads).code} c[0] += !same;"""
        self.check("hiprtc", "rocm:gfx90a", [
            broadcast,
            mfma("f32_32x32x8bf16_1k", "V(short, 4)", in_runs("bf16", 4, 32), rows_in_fours("f32", 32)),
            mfma("f32_16x16x8bf16", "V(short, 2)", in_runs("bf16", 2), rows_in_fours("f32", 16)),
            mfma("i32_32x32x8i8", "int", in_runs("s8", 4, 32), rows_in_fours("s32", 32)),
            mfma("f64_16x16x4f64", "double", in_runs("f64", 1),
                 Matrix("f64", 4, lambda t, i: (4 * i + t // 16, t % 16))),
            mfma("f64_4x4x4f64", "double", Matrix("f64", 1, lambda t, i: (t % 4, t // 16, t // 4 % 4)),
                 Matrix("f64", 1, lambda t, i: (t // 16, t % 4, t // 4 % 4))),
            mfma("f32_32x32x1f32", "float", whole_rows("f32", 1, 32),
                 Matrix("f32", 32, lambda t, i: (i % 4 + t // 32 * 4 + i % 16 // 4 * 8, t % 32, i // 16))),
            mfma("i32_16x16x4i8", "int", whole_rows("s8", 4, 16),
                 Matrix("s32", 16, lambda t, i: (i % 4 + t // 16 * 4, t % 16, i // 4))),
        ], 64)
        self.check("hiprtc", "rocm:gfx942", [
            mfma("f32_16x16x8_xf32", "V(float, 2)", in_runs("tf32", 2), rows_in_fours("f32", 16)),
            mfma("f32_16x16x32_fp8_bf8", "long", in_runs("e4m3fnuz", 8), rows_in_fours("f32", 16),
                 in_runs("e5m2fnuz", 8)),
        ], 64)

    def test_rdna(self) -> None:
        def row(element: str) -> Matrix:
            return Matrix(element, 16, lambda t, i: (t % 16, i))

        def alternate(element: str) -> Matrix:
            return Matrix(element, 8, lambda t, i: (2 * i + t // 16, t % 16))

        def eights(element: str) -> Matrix:
            return Matrix(element, 8, lambda t, i: (i + t // 16 * 8, t % 16))

        wmma = "amdgcn_wmma_"
        high_halves = Product("""auto sums = AS(V(_Float16, 8), c); V(_Float16, 16) both = 9;
            for (int i = 0; i < 8; ++i) both[2 * i + 1] = sums[i];
            both = __builtin_amdgcn_wmma_f16_16x16x16_f16_w32(AS(V(_Float16, 16), a), AS(V(_Float16, 16), b), both, 1);
            for (int i = 0; i < 8; ++i) sums[i] = both[2 * i + 1] + (both[2 * i] - 9);
            memcpy(c, &sums, 16);""", row("f16"), row("f16"), alternate("f16"))
        self.check("hiprtc", "rocm:gfx1100", [
            high_halves,
            builtin(wmma + "f32_16x16x16_bf16_w32(A, B, C)", "V(short, 16)", "V(float, 8)", row("bf16"), row("bf16"),
                    alternate("f32"), 32),
            builtin(wmma + "i32_16x16x16_iu8_w32(false, A, true, B, C, false)", "V(int, 4)", "V(int, 8)", row("u8"),
                    row("s8"), alternate("s32"), 32),
        ], 32)
        self.check("hiprtc", "rocm:gfx1201", [
            builtin(wmma + "bf16_16x16x16_bf16_w32_gfx12(A, B, C)", "V(short, 8)", "V(short, 8)", in_runs("bf16", 8),
                    in_runs("bf16", 8), eights("bf16"), 32),
            builtin(wmma + "i32_16x16x32_iu4_w32_gfx12(true, A, false, B, C, false)", "V(int, 2)", "V(int, 8)",
                    in_runs("s4", 16), in_runs("u4", 16), eights("s32"), 32),
        ], 32)

    def test_dcu(self) -> None:
        def plain(element: str) -> Matrix:
            return Matrix(element, 4, lambda t, i: (t % 16, t // 16 + 4 * i))

        fragments = Product("""using namespace du::dumma;
            __shared__ __half left[16][24], right[16][24];
            __shared__ float sums[16][20];
            for (int i = 0; i < 4; ++i) {
              left[t % 16][t / 16 * 4 + i] = AS(V(_Float16, 4), a)[i];
              right[t / 16 * 4 + i][t % 16] = AS(V(_Float16, 4), b)[i];
              sums[t / 16 + 4 * i][t % 16] = __uint_as_float(c[i]);
            }
            __syncthreads();
            DUFragment<matrix_a, 16, 16, 16, __half, row_major> x;
            DUFragment<matrix_b, 16, 16, 16, __half, row_major> y;
            DUFragment<accumulator, 16, 16, 16, float> z;
            du_load_matrix_sync(x, left[0], 24);
            du_load_matrix_sync(y, right[0], 24);
            du_load_matrix_sync(z, sums[0], 20, mem_col_major);
            du_mma_sync(z, x, y, z);
            du_store_matrix_sync(sums[0], z, 20, mem_row_major);
            __syncthreads();
            for (int i = 0; i < 4; ++i) c[i] = __float_as_uint(sums[t % 16][t / 16 + 4 * i]);""",
                            in_runs("f16", 4), in_runs("f16", 4), plain("f32"), 64)
        clamped = builtin("hcu_mmac_i32_16x16x32_i8_lit_clamp_lts(A, B, C, 1, 1, 0)", "V(int, 2)", "V(int, 4)",
                          in_runs("s8", 8), in_runs("s8", 8), in_runs("s32", 4))
        clamped.saturates = True
        self.check("hiprtc", "dcu:gfx938", [
            fragments, clamped,
            builtin("amdgcn_mmac_f32_16x16x8f32(A, B, C)", "V(float, 2)", "V(float, 4)", in_runs("f32", 2),
                    in_runs("f32", 2), plain("f32")),
            builtin("hcu_mmac_f32_16x16x8_tf32(A, B, C)", "V(int, 2)", "V(float, 4)", in_runs("tf32", 2),
                    in_runs("tf32", 2), plain("f32")),
            builtin("hcu_mmac_f32_16x16x32_bf8_fp8_lit_lts(A, B, C, true, false)", "V(int, 2)", "V(float, 4)",
                    in_runs("e5m2", 8), in_runs("e4m3", 8), in_runs("f32", 4)),
        ], 64, preamble="#include <du_mma.h>")

    def test_musa(self) -> None:
        def mma(name: str, element: str, order: int, total: str = "f32") -> Product:
            n = 32 // TYPES[element][0]
            along = Matrix(element, 2 * n, lambda t, i: (t // 4 % 16 + i // n * 16, (t % 4 + t // 64 * 4) * n + i % n))
            across = Matrix(element, 2 * n, lambda t, i: (t * n % 16 + i % n + i // n * 16, t * n // 16))
            sums = Matrix(total, 8, lambda t, i: (t // 8 % 4 + t // 64 * 4 + i // 2 * 8,
                                                  t % 8 + t // 32 % 2 * 8 + i % 2 * 16))
            return Product(f"__musa_{name}_mma((int*)c, (int*)a, (int*)b, (int*)c, 0, 0, 0, 0, 1, {order});",
                           along if order < 2 else across, along if order % 2 else across, sums, 128)

        self.check("mtrtc", "musa:mp_22", [mma("fmma_m32n32k16", "f16", 0), mma("bfmma_m32n32k16", "bf16", 1),
                                           mma("tfmma_m32n32k8", "tf32", 2), mma("imma_m32n32k32", "s8", 3, "s32")],
                   256, ENGINES + [CHECKED], options=("-arch=mp_22",))

    def test_ppu(self) -> None:
        def first_cell(prefix: str) -> Product:
            return instruction(prefix + "mma.sync.aligned.m16n16k16.row.col", ptx_b("f16", 8), ptx_b("f16", 8),
                               Matrix("f32", 8, lambda t, i: (t // 4 + i // 4 * 8, t % 4 + i % 4 * 4)))

        def second_cell(prefix: str) -> Product:
            return instruction(prefix + "mma.sync.aligned.m16n16k32.row.col", ptx_a("e4m3", 16), ptx_b("e5m2", 16),
                               ptx_c("f32", 8))

        self.check("hgrtc", "ppu:ppu001", [
            first_cell("ppu.tc01."), first_cell("ppu."),
            instruction("ppu.tc01.mma.sync.aligned.m16n16k16.row.col", *[ptx_b("bf16", 8)] * 2, ptx_b("bf16", 8)),
        ], 32)
        self.check("hgrtc", "ppu:ppu0015", [
            second_cell("ppu.tc02."), second_cell("ppu."),
            instruction("ppu.tc02.mma.sync.aligned.m16n8k8.row.col", ptx_a("f32", 4), ptx_b("f32", 2), ptx_c("f32", 4)),
        ], 32)
