"""Programs that test how diff matches and compares runs.

`programs.py NAME [ARGUMENT]` runs one of these, or one of porting_problems.py.
"""
import ctypes
import math
import os
import random
import resource
import sys
import time

import gpu
import porting_problems
from gpu import Buffer, Module, attribute, check, cuda
from porting_problems import noise, warp_sum


def left_out(reads):
    out = Buffer("i", [0])
    if attribute(gpu.MAJOR) >= 9:
        Module("__global__ void newer(int* out) { *out = 1; }").launch("newer", 1, 1, out)
    if reads:
        out.read()


def earlier_runs(log):
    """Adds this run's profile to the log."""
    with open(log, "a+") as file:
        print(os.environ["GPURTC_PROFILE"], file=file)
        file.seek(0)
        return len(file.readlines()) - 1


def harmless_prints(_):
    module = Module(r"""__device__ float warp_sum(float x) {
      for (int step = warpSize / 2; step > 0; step /= 2) x += __shfl_down_sync(~0u, x, step);
      return x;
    }
    __global__ void shuffled(const int* in) {
      for (int i = 0; i < 3; ++i) { printf("%d", in[threadIdx.x] + i); printf(i < 2 ? "," : "\n"); __syncwarp(); }
    }
    __global__ void lanes(const int*) {
      int lane = threadIdx.x % warpSize;
      printf("%-4d is lane %2d, %s, for %d\n", threadIdx.x, lane, lane ? "no leader" : "leader", __CUDA_ARCH__);
      if (warpSize == 64) printf("wide\n"); else printf("narrow\n");
    }
    __global__ void addresses(const int* in) { printf("%p %x 100%%\n", in, (unsigned)(size_t)in); }
    __global__ void tickets(int* next) { printf("%d has %d at %lld\n", threadIdx.x, atomicAdd(next, 1), clock64()); }
    __global__ void rounding(const int* in) {
      float x = 0;
      for (int i = threadIdx.x; i < 128; i += warpSize) x += 1.f / (in[i] + 1);
      x = warp_sum(x);
      if (threadIdx.x == 0) printf("%.9f %g\n", x, x * 0 / 0);
    }
    __global__ void each_warp(const int*) { if (threadIdx.x % warpSize == 0) printf("warp\n"); }
    __global__ void each_block(const int*) { printf("block %d\n", blockIdx.x); }
    __global__ void given(const int* in) { printf("%d\n", *in); }
    __global__ void flood(const int*) { printf("%9000d\n", threadIdx.x % warpSize); }""")
    for name in "shuffled", "lanes", "addresses", "tickets", "rounding", "each_warp", "flood":
        module.launch(name, 1, 128, Buffer("i", range(128)))
    module.launch("given", 1, 1, Buffer("i", [attribute(gpu.MULTIPROCESSORS)]))
    module.launch("each_block", attribute(gpu.MULTIPROCESSORS), 1, Buffer("i", 1))


def says_hello(_):
    Module(r'__global__ void hello() { printf("hello\n"); }').launch("hello", 1, 1)
    sys.exit(1)


def cancellation(bias, order=0):
    """The terms cancel, so the sum is all rounding error, unless the wider device adds a bias."""
    module = Module("""__global__ void sum(const float* in, float* out, float bias) {
      for (int i = blockIdx.x * 64 + threadIdx.x; i < 4096; i += gridDim.x * 64) atomicAdd(out, in[i]);
      if (blockIdx.x + threadIdx.x == 0 && warpSize == 64) atomicAdd(out, bias);
    }""")
    terms = [10 * math.sin(i) for i in range(2048)]
    terms += [-x for x in terms]
    random.Random(order).shuffle(terms)
    out = Buffer("f", [0])
    module.launch("sum", attribute(gpu.MULTIPROCESSORS) // 8, 64, Buffer("f", terms), out, ctypes.c_float(float(bias)))
    out.read()


def shuffled_cancellation(log):
    cancellation(0.5, order=earlier_runs(log))


def random_chain(log):
    """More memory than a first run keeps follows from random input."""
    earlier_runs(log)
    module = Module("__global__ void seed(int* x) { *x += 1; } __global__ void step(int* x, int i) { x[i] = *x + i; }")
    buffer = Buffer("i", 4 << 20)
    check(cuda.cuMemcpyHtoD_v2(buffer.address, noise(4), ctypes.c_size_t(4)))
    module.launch("seed", 1, 1, buffer)
    for i in range(1, 12):
        module.launch("step", 1, 1, buffer, i)


def random_sum(_):
    warp_sum(False).launch("sum", 1, 64, Buffer("i", noise(256)), Buffer("i", [0]), 64)


def seeded_by_the_clock(functions):
    """It takes over a second, so no two runs read the same time."""
    libc, now = ctypes.CDLL(None), int(time.time())
    seed, draw = (getattr(libc, name) for name in functions.split(","))

    def numbers(value):
        seed(ctypes.c_long(value))
        return [draw() % 1000 for _ in range(64)]

    values = numbers(now)
    time.sleep(1)
    assert numbers(now) == values != numbers(now + 1)
    ctypes.CDLL("libc.so.6").srand(7)
    expected = libc.rand()
    libc.srand(7)
    assert libc.rand() == expected
    warp_sum(False).launch("sum", 1, 64, Buffer("i", values), Buffer("i", [0]), 64)


def timed_loop(_):
    module, total = Module("__global__ void tick(int* x) { ++*x; }"), Buffer("i", [0])
    module.launch("tick", 1, 1, total)
    end = time.process_time() + 0.01
    while time.process_time() < end:
        module.launch("tick", 1, 1, total)
    total.read()


def uneven_loop(log):
    """Each run gets through another number of launches."""
    total = Buffer("i", [0])
    times = [90, 40, 120][earlier_runs(log) % 3]
    Module("__global__ void tick(int* x) { ++*x; }").launch("tick", 1, 1, total, times=times)
    Module("__global__ void twice(int* x) { *x *= 2; }").launch("twice", 1, 1, total)
    total.read()


def two_refusals(_):
    gpu.stops_at_errors = False
    module = Module("__global__ void k() {}")
    module.launch("k", 1, (1, 1, 128))
    module.launch("k", 1, 1, shared=60 << 10)


def stops_early(how):
    """It has a known difference, and may then give up on 64 lanes."""
    module = Module("""__global__ void known(int* out) { *out = warpSize; }
    __global__ void later(int* out) { *out = 7; }""")
    out = Buffer("i", 1)
    module.launch("known", 1, 1, out)
    if out.read()[0] == 64 and how:
        sys.exit(int(how))
    module.launch("later", 1, 1, Buffer("i", 1))


def refused_everywhere(retries):
    gpu.stops_at_errors = False
    module = Module("__global__ void fine() {} __global__ void wide() {}")
    module.launch("fine", 1, 1)
    for block in (2048, 64) if retries else (2048,):
        module.launch("wide", 1, block)


def harmless(_):
    """All that differs here, and is no difference."""
    module = Module("""struct Padded { char c; int i; };
    __global__ void timer(long long* out) { long long start = clock64(); __nanosleep(100); *out = clock64() - start; }
    __global__ void heap(void** out) { __shared__ int s; out[0] = malloc(8); out[1] = &s; out[2] = out; }
    __global__ void pad(Padded* out) { out[threadIdx.x].c = 1; out[threadIdx.x].i = 2; }
    __global__ void copy(Padded* both) { both[1] = both[0]; }
    __global__ void winner(int* last) { atomicExch(last, blockIdx.x * blockDim.x + threadIdx.x); }
    __global__ void floats(float* sum) { for (int i = 1; i < 9; ++i) atomicAdd(sum, 1.f / (threadIdx.x + i)); }
    __global__ void echo(int* out, int value) { *out = value; }
    __global__ void chunk(int* total, int from, int to) { while (from < to) *total += from++; }
    __global__ void per_warp(int* out) { if (threadIdx.x % warpSize == 0) out[threadIdx.x / warpSize] = warpSize; }
    __global__ void narrow(int* out) { *out = 5; }
    __global__ void wide(int* out) { *out = 5; }""")
    units = attribute(gpu.MULTIPROCESSORS)
    for name, block, buffer in [("timer", 1, Buffer("q", 1)), ("heap", 1, Buffer("Q", 3)),
                                ("pad", 8, Buffer("B", noise(64))), ("winner", 128, Buffer("i", 1)),
                                ("copy", 1, Buffer("B", [1, units] + [0] * 14)),
                                ("floats", 256, Buffer("f", [0])), ("per_warp", 256, Buffer("i", 8)),
                                ("wide" if attribute(gpu.WARP_SIZE) == 64 else "narrow", 1, Buffer("i", 1))]:
        module.launch(name, 1, block, buffer)
        buffer.read()
    grid, block, most = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    wide = module.function("wide")
    check(cuda.cuOccupancyMaxPotentialBlockSize(ctypes.byref(grid), ctypes.byref(block), wide, None, None, 0))
    check(cuda.cuFuncGetAttribute(ctypes.byref(most), 0, wide))
    for size in block, most:
        module.launch("wide", grid.value, size.value, Buffer("i", 1))
    echoed, total = Buffer("i", 1), Buffer("i", [0])
    module.launch("echo", 1, 1, echoed, units)
    echoed.read()
    for start in range(0, 1000, units):
        module.launch("chunk", 1, 1, total, start, min(start + units, 1000))
    total.read()
    Buffer("i", [units]).read()
    cuda.cuModuleGetFunction(ctypes.byref(ctypes.c_void_p()), module.handle, b"fails_everywhere")


def tickets_from_a_virtual_call(_):
    module = Module("""struct Counter { int next; __device__ virtual int take() { return atomicAdd(&next, 1); } };
    __global__ void make(Counter** counter) { *counter = new Counter(); }
    __global__ void draw(Counter** counter, int* out) {
      for (int round = 0; round < 2; ++round) { out[2 * threadIdx.x + round] = (*counter)->take(); __syncwarp(); }
    }""")
    counter, out = Buffer("Q", 1), Buffer("i", 256)
    module.launch("make", 1, 1, counter)
    module.launch("draw", 1, 128, counter, out)
    out.read()


def random_input(source):
    module = Module("__global__ void square(int* x) { x[threadIdx.x] *= x[threadIdx.x]; }")
    module.launch("square", 1, 64, Buffer("i", noise(256) if source else [random.randrange(1000) for _ in range(64)]))


def scaled(_):
    module = Module("__global__ void scale(float* x, float by) { x[threadIdx.x] *= 1 + (warpSize - 32) / 32 * by; }")
    module.launch("scale", 1, 8, Buffer("f", range(1, 9)), ctypes.c_float(float(sys.stdin.read())))


def ending(how):
    if attribute(gpu.WARP_SIZE) == 64:
        if how == "spin":
            Module("__global__ void spin(int* x) { for (;;) atomicAdd(x, 1); }").launch("spin", 1, 1, Buffer("i", 1))
        os.abort() if how == "crash" else sys.exit("no good")


def late(_):
    """It differs only once the first run has stopped keeping memory."""
    module = Module("__global__ void step(int* x, int i) { x[i] = i < 40 ? i + 1 : warpSize; }")
    buffer = Buffer("i", 1 << 20)
    for i in range(44):
        module.launch("step", 1, 1, buffer, i)


def many(count):
    module = Module("__global__ void tick(int* x, int last) { *x += *x == last ? warpSize : 1; }")
    module.launch("tick", 1, 1, Buffer("i", [0]), int(count) - 1, times=int(count))


def huge(count):
    module = Module("__global__ void edge(int* x, int last) { x[0] = 1; x[last] = warpSize; }")
    module.launch("edge", 1, 1, Buffer("i", int(count)), int(count) - 1)


def table_of_buffers(count, wrong=-1):
    """Each launch picks its buffer in a way that only running it shows."""
    module = Module("""__global__ void bump(int** table, int i, int wrong) {
      *table[i + blockIdx.x] += i == wrong ? warpSize : 1;
    }""")
    buffers = [Buffer("i", [0]) for _ in range(int(count))]
    table = Buffer("Q", [buffer.address.value for buffer in buffers])
    for i in range(len(buffers)):
        module.launch("bump", 1, 1, table, i, wrong)


def table_with_a_wrong_buffer(count):
    table_of_buffers(count, wrong=int(count) - 10)


def slices(count):
    """Each launch writes a word of a buffer that is too large to hash each time."""
    module = Module("__global__ void put(int* x, int i) { x[i] = i == 190 ? warpSize : 1; }")
    buffer = Buffer("i", 8 << 20)
    for i in range(int(count)):
        module.launch("put", 1, 1, buffer, i)


def cannot_be_compared(what):
    module = Module("""__global__ void winner(int* last) { atomicExch(last, threadIdx.x % warpSize); }
    __global__ void dice(unsigned* out) { unsigned x = clock(); x ^= x << 13; *out = x ^ x >> 17; }
    __global__ void per_warp(int* out) {
      if (threadIdx.x % warpSize == 0) out[threadIdx.x / warpSize] = 9 + threadIdx.x * warpSize;
    }
    __global__ void stray(int* out) { out[1ll << 33] = 1; }""")
    out = Buffer("i", 8)
    attribute(gpu.WARP_SIZE)
    gpu.stops_at_errors = False
    if what == "lost":
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        os.execv(sys.executable, [sys.executable, "-B", "-S", __file__, "random_input"])
    if what == "read_on_one":
        module.launch("winner", 1, 256, out)
        return attribute(gpu.WARP_SIZE) == 32 and out.read()
    if what != "idle":
        module.launch("winner" if what == "crash" else what, 1, 1 if what == "crash" else 256, out)
    if what == "crash":
        os.abort()
    out.read()


if __name__ == "__main__":
    gpu.start()
    name, argument = (sys.argv[1:] + [""])[:2]
    (vars(porting_problems) | globals())[name](argument == "portable" or argument or False)
