"""Programs to diff: `programs.py NAME` has a porting problem, and `programs.py NAME portable` is its twin.

The line that a finding should name ends in `// here`.
"""
import ctypes
import math
import os
import random
import resource
import sys
import threading
import time

import gpu
from gpu import Buffer, Module, attribute, check, cuda

ONES = [1] * 4096
WARP_SUM = """__device__ int warp_sum(int value) {
  for (int step = LANES / 2; step > 0; step /= 2)  // here
    value += __shfl_down_sync(~0u, value, step);
  return value;
}
__global__ void sum(const int* in, int* total, int n) {
  int value = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) value += in[i];
  value = warp_sum(value);
  if (threadIdx.x % warpSize == 0) atomicAdd(total + blockIdx.x * PER_BLOCK, value);
}
__global__ void add_up(const int* in, int* out, int n) { *out = 0; while (n--) *out += in[n]; }
__global__ void twice(const int* in, int* out) { *out = 2 * *in; }
"""


def warp_sum(portable, per_block=0):
    return Module(WARP_SUM, "-DLANES=" + ("warpSize" if portable else "32"), f"-DPER_BLOCK={per_block}")


def shuffle_steps(portable):
    module, total, out = warp_sum(portable), Buffer("i", [0]), Buffer("i", 1)
    module.launch("sum", 4, 128, Buffer("i", ONES), total, len(ONES))
    module.launch("twice", 1, 1, total, out)
    module.launch("twice", 1, 1, Buffer("i", out.read()), out)
    sys.exit(out.read()[0] != 4 * len(ONES))


def narrow_ballot(portable):
    count = "__syncthreads_count(in[threadIdx.x]);" if portable else "__popc(__ballot_sync(~0u, in[threadIdx.x]));"
    module = Module(f"""__global__ void count(const int* in, int* out) {{
      int set = {count}  // here
      if (threadIdx.x % {"blockDim.x" if portable else "warpSize"} == 0) atomicAdd(out, set);
    }}""")
    module.launch("count", 1, 128, Buffer("i", ONES), Buffer("i", [0]))


def lane_arithmetic(portable):
    module = Module(f"""__global__ void spread(const int* in, int* out) {{
      int group = threadIdx.x / 32;  // here
      out[threadIdx.x] = __shfl_sync(~0u, in[group], 0{", 32" if portable else ""});
    }}""")
    module.launch("spread", 1, 128, Buffer("i", range(4)), Buffer("i", 128))


def default_launch_bound(portable):
    module = Module(f"__global__ void {'__launch_bounds__(512)' * portable} wide(int* out) {{ *out = 1; }}  // here")
    module.launch("wide", 1, 512, Buffer("i", 1), times=3)


def static_shared_memory(portable):
    module = Module(f"""__global__ void tiled(int* out) {{
      __shared__ int flag;
      __shared__ int tile[{4096 if portable else 12000}];  // here
      flag = tile[threadIdx.x] = 1; __syncthreads(); *out = tile[*out] + flag;
    }}""")
    module.launch("tiled", 1, 1, Buffer("i", [0]))


def dynamic_shared_memory(portable, size):
    module = Module("""__global__ void other(int* out) { __shared__ int tile[64]; *out = tile[*out]; }
    __global__ void big(int* out) {
      extern __shared__ int s[];  // here
      *s = 1; *out = *s;
    }""")
    used = ctypes.c_int()
    check(cuda.cuFuncGetAttribute(ctypes.byref(used), 1, module.function("big")))
    if portable:
        size = attribute(gpu.MAX_OPT_IN) - used.value
    check(cuda.cuFuncSetAttribute(module.function("big"), 8, size))
    module.launch("big", 1, 1, Buffer("i", 1), shared=size)


def shared_memory_budget(portable):
    dynamic_shared_memory(portable, 128 << 10)


def hidden_shared_memory(portable):
    dynamic_shared_memory(portable, attribute(gpu.MAX_OPT_IN))


def constant_memory(portable):
    module = Module(f"""
    {"__device__" if portable else "__constant__"} int table[4096] = {{1, 2}};  // here
    __global__ void look_up(int* out) {{ *out = table[*out]; }}""")
    module.launch("look_up", 1, 1, Buffer("i", [1]))


def bound_of_one_warp(portable):
    module = Module("__global__ void __launch_bounds__(32) narrow(int* out) { *out = 1; }  // here")
    module.launch("narrow", 1, 32 if portable else attribute(gpu.WARP_SIZE), Buffer("i", 1))


def block_of_warps(portable):
    threads = 16 * attribute(gpu.WARP_SIZE)
    module = Module("__global__ void fill(int* out) { *out = 1; }  // here")
    module.launch("fill", 1, min(threads, 1024) if portable else threads, Buffer("i", 1))


def one_warp_to_a_block(portable):
    module = Module(f"""__global__ void row(const int* in, int* out) {{
      int value = 0;
      for (int i = threadIdx.x; i < 4096; i += blockDim.x) value += in[i];
      for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);  // here
      if (threadIdx.x {"% warpSize" * portable} == 0) atomicAdd(out, value);
    }}""")
    out = Buffer("i", [0])
    module.launch("row", 1, attribute(gpu.WARP_SIZE), Buffer("i", ONES), out)
    out.read()


def tiles_by_architecture(portable):
    major = attribute(gpu.MAJOR)
    module = Module(f"""
    #if __CUDA_ARCH__ >= 900  // here
    const int kTile = 8;
    #else
    const int kTile = 4;
    #endif
    __global__ void tiles(int* out, int tile) {{
      for (int i = 0; i < {"tile" if portable else "kTile"}; ++i) out[threadIdx.x * tile + i] = 1;
    }}""", f"-arch=compute_{major}0")
    module.launch("tiles", 1, 8, Buffer("i", 64), 8)


def architecture_of_another_vendor(portable):
    """Hygon's compiler knows none of AMD's newer architectures."""
    hiprtc, program = ctypes.CDLL("libhiprtc.so"), ctypes.c_void_p()
    check(hiprtc.hiprtcCreateProgram(ctypes.byref(program), b"__global__ void k() {}", b"k.hip", 0, None, None))
    option = ctypes.c_char_p(b"--offload-arch=gfx906" if portable else b"--offload-arch=gfx90a")
    check(hiprtc.hiprtcCompileProgram(program, 1, ctypes.byref(option)))
    Module("__global__ void k() {}").launch("k", 1, 1)


def separate_compilation(portable):
    Module("__global__ void k() {}", f"-rdc={str(not portable).lower()}").launch("k", 1, 1)


def deep_block(portable):
    module = Module("__global__ void deep(int* out) { *out = 1; }  // here")
    module.launch("deep", 1, (1, 1, 64 if portable else 128), Buffer("i", 1))


def fault(portable):
    module = Module(f"""__global__ void faulty(int* out) {{
      if (__popc(__activemask()) != warpSize && {int(not portable)}) out = 0;  // here
      out[threadIdx.x] = 1;
    }}""")
    out = Buffer("i", 64)
    gpu.stops_at_errors = False
    module.launch("faulty", 1, 64, out, times=2)
    check(cuda.cuCtxSynchronize())
    out.read()


def partial_sums(portable, allocate=lambda blocks: blocks):
    """The grid follows the device, and so does the layout of what the first kernel writes."""
    blocks = attribute(gpu.MULTIPROCESSORS)
    module, partials, out = warp_sum(portable, per_block=1), Buffer("i", [0] * allocate(blocks)), Buffer("i", 1)
    module.launch("sum", blocks, 64, Buffer("i", range(40000)), partials, 40000)
    partials.read()
    module.launch("add_up", 1, 1, partials, out, blocks)
    out.read()


def partial_sums_in_a_fixed_buffer(portable):
    partial_sums(portable, lambda blocks: 256)


def grid_that_falls_short(portable):
    module = Module(f"""__global__ void cover(int* out, int n) {{
      for (int i = blockIdx.x * 32 + threadIdx.x; i < n; i += {"gridDim.x * 32" if portable else "n"})
        out[i] = i + 1;  // here
    }}""")
    module.launch("cover", attribute(gpu.MULTIPROCESSORS), 32, Buffer("i", 4096, managed=True), 4096)


def compaction(portable):
    """Survivors land in whatever order the atomics ran."""
    module = Module(f"""__global__ void keep(int* count, int* out) {{
      int value = blockIdx.x * blockDim.x + threadIdx.x;
      for (int round = 0; round < 3; ++round) {{
        int slot = atomicAdd(count, 1);
        out[slot] = value * 3 + round{"" if portable else " + __popc(__activemask()) * (warpSize - 32)"};  // here
        __syncwarp();
      }}
    }}
    __global__ void negate(const int* in, int* out) {{ out[threadIdx.x] = -in[threadIdx.x]; }}""")
    kept = Buffer("i", 3 * 2048)
    module.launch("keep", 16, 128, Buffer("i", [0]), kept)
    module.launch("negate", 1, 256, kept, Buffer("i", 256))


def stored_pointer(portable):
    module = Module(f"""__global__ void indirect(int** table) {{
      table[1] = table[0] + 1;
      table[0][threadIdx.x] = {"7" if portable else "warpSize"};  // here
    }}""")
    target = Buffer("i", 8)
    module.launch("indirect", 1, 8, Buffer("Q", [target.address.value, 0]))


def variable(portable):
    module = Module(f"""__device__ float state[4];
    __global__ void set() {{ state[threadIdx.x] = {"1" if portable else "warpSize * 0.5f"}; }}  // here""")
    module.launch("set", 1, 4)


def stray_write(portable):
    """No argument leads to the buffer that differs."""
    module = Module(f"__global__ void stray(int* x, int at) {{ x[at] = {1 if portable else 'warpSize'}; }}")
    near, far = Buffer("i", 8), Buffer("i", [0] * 8)
    module.launch("stray", 1, 1, near, (far.address.value - near.address.value) // 4 + 2)
    far.read()


def threads(portable):
    module = warp_sum(portable)

    def work(value):
        time.sleep(noise(1)[0] / 10000)
        check(cuda.cuCtxSetCurrent(gpu.context))
        module.launch("sum", 1, 64, Buffer("i", [value] * 64), Buffer("i", [0]), 64)

    workers = [threading.Thread(target=work, args=(value,)) for value in range(1, 7)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()


def printed_total(portable):
    module = Module(f"""__global__ void total(const int* in) {{
      int value = 0;
      for (int i = threadIdx.x; i < 4096; i += warpSize) value += in[i];
      for (int step = {"warpSize / 2" if portable else 16}; step > 0; step /= 2)  // here
        value += __shfl_down_sync(~0u, value, step);
      if (threadIdx.x == 0) printf("%d lanes at %p: total %d\\n", warpSize, in, value);
    }}""")
    module.launch("total", 1, 64, Buffer("i", ONES))


def printed_complaint(portable):
    module = Module(f"""__global__ void verify(const int* in) {{
      if (__shfl_sync(~0u, in[threadIdx.x], 0{", 32" * portable}) != in[threadIdx.x] - in[threadIdx.x] % 32)  // here
        printf("<wrong> at %3d\\n", threadIdx.x);
    }}""")
    module.launch("verify", 1, 64, Buffer("i", range(64)))


def wide_shuffle_steps(portable):
    module = Module(f"""__global__ void sum(int* total) {{
      int value = 1;
      for (int step = {"warpSize / 2" if portable else 32}; step > 0; step /= 2)  // here
        value += __shfl_down_sync(~0u, value, step);
      if (threadIdx.x % warpSize == 0) atomicAdd(total, value);
    }}""")
    module.launch("sum", 1, 64, Buffer("i", [0]))


def halves(portable):
    module = Module(f"""#include <cuda_fp16.h>
    template <int> __global__ void first(const __half* in, __half* out) {{
      out[threadIdx.x] = __shfl_sync(~0u, in[threadIdx.x], 0{", 32" * portable});  // here
    }}
    template __global__ void first<0>(const __half*, __half*);""", is_c=False)
    module.launch("_Z5firstILi0EEvPK6__halfPS0_", 1, 64, Buffer("H", [0x3c00] * 32 + [0x4100] * 32), Buffer("H", 64))


def warps_over_a_bound(portable):
    module = Module("__global__ void __launch_bounds__(128) four(int* out) { *out = 1; }  // here")
    module.launch("four", 1, 4 * (32 if portable else attribute(gpu.WARP_SIZE)), Buffer("i", 1))


def assertion(portable):
    module = Module(f"""__global__ void sure(int* out) {{
      assert(*out < {"100" if portable else "2048 / warpSize"});  // here
    }}""")
    module.launch("sure", 1, 1, Buffer("i", [40]))
    check(cuda.cuCtxSynchronize())


def lock_inside_a_wave(portable):
    module = Module(f"""__global__ void deposit(int* words) {{
      if ({int(portable)} && threadIdx.x != 0) return;
      while (atomicCAS(words, 0, 1) != 0) {{}}  // here
      atomicAdd(words + 1, 1);
      atomicExch(words, 0);
    }}""")
    module.launch("deposit", 2, 32, Buffer("i", [0, 0]))
    check(cuda.cuCtxSynchronize())


def after_a_longer_loop(portable):
    """One run makes far more launches first."""
    module = Module(f"""__global__ void chunk(int* total, int from, int to) {{ while (from < to) *total += from++; }}
    __global__ void finish(int* total) {{ *total += {"1" if portable else "warpSize"}; }}  // here""")
    total, units = Buffer("i", [0]), attribute(gpu.MULTIPROCESSORS)
    for start in range(0, 20000, units):
        module.launch("chunk", 1, 1, total, start, min(start + units, 20000))
    module.launch("finish", 1, 1, total)
    total.read()


def unread_arguments(portable):
    """A host address and a structure's padding are different in each run."""
    module = Module(f"""struct Padded {{ char step; int base; }};
    __global__ void rotate(void*, Padded p, int* out) {{
      out[threadIdx.x] = __shfl_sync(~0u, threadIdx.x + p.base, threadIdx.x + p.step{", 32" * portable});  // here
    }}""")
    padded = ctypes.create_string_buffer(b"\1" + noise(3) + b"\1", 8)
    module.launch("rotate", 1, 64, ctypes.c_void_p(ctypes.addressof(padded)), padded, Buffer("i", 64))


def structure(portable):
    module = Module(f"""struct Pair {{ float weight; int count; }};
    __global__ void pairs(Pair* out) {{ out[threadIdx.x] = {{1.5f, {"7" if portable else "warpSize"}}}; }}  // here""")
    module.launch("pairs", 1, 2, Buffer("i", 4))


def beside_a_clock(portable):
    """Nothing in the code tells the results' places from the readings'."""
    module = Module(f"""__global__ void timed(long long* out, int n) {{
      long long start = clock64();
      out[threadIdx.x] = {"7" if portable else "threadIdx.x == 5 ? warpSize : 7"};  // here
      out[n + threadIdx.x] = clock64() - start;
    }}
    __global__ void gather(const long long* in, long long* out) {{ out[threadIdx.x] = in[127 - threadIdx.x]; }}""")
    out, gathered = Buffer("q", 128), Buffer("q", 128)
    module.launch("timed", 1, 64, out, 64)
    module.launch("gather", 1, 128, out, gathered)
    gathered.read()


def appended_count(portable):
    module = Module(f"""struct List {{ int length, items[100]; }};
    __global__ void filter(List* list) {{
      if ({int(not portable)} && threadIdx.x % warpSize >= 32) return;  // here
      for (int round = 0; round < 2; ++round) {{
        int slot = threadIdx.x % 3 == 0 ? atomicAdd(&list->length, 1) : 100;
        if (slot < 100) list->items[slot] = 2 * threadIdx.x + round + 1;
        __syncwarp();
      }}
    }}""")
    items = Buffer("i", [0] * 101)
    module.launch("filter", 1, 128, items)
    items.read()


def equal_sums(portable):
    """The block's size follows the device, and the elements are turned round by as much."""
    module = Module(f"""__global__ void turn(int* out) {{
      for (int i = threadIdx.x; i < 512; i += blockDim.x)
        out[(i + {"1" if portable else "blockDim.x"}) % 512] = i + 1;  // here
    }}""")
    out = Buffer("i", 512)
    module.launch("turn", 1, attribute(gpu.MULTIPROCESSORS), out)
    out.read()


def equal_sums_of_parts(portable):
    """The host gets a part for each block, and 64 lanes swap them."""
    module = Module(f"""__global__ void parts(int* out) {{
      int to = {"false" if portable else "warpSize == 64"} ? gridDim.x - 1 - blockIdx.x : blockIdx.x;  // here
      for (int i = blockIdx.x; i < 1000; i += gridDim.x) out[to] += i + 1;
    }}""")
    out = Buffer("i", [0] * attribute(gpu.MULTIPROCESSORS))
    module.launch("parts", out.count, 1, out)
    out.read()


def thread_pool(portable):
    """Jobs come in any order, reuse their thread's memory, and add to one total. One has a problem."""
    module = Module(f"""__global__ void job(const int* in, int* out, int* total, int n) {{
      if (threadIdx.x >= n) return;
      out[threadIdx.x] = in[threadIdx.x] + (*in == 700 ? {"1" if portable else "warpSize"} : 1);  // here
      atomicAdd(total, in[threadIdx.x]);
    }}""")
    jobs, total = list(range(12)), Buffer("i", [0])
    random.Random(noise(8)).shuffle(jobs)

    def work(share):
        check(cuda.cuCtxSetCurrent(gpu.context))
        values, out = Buffer("i", 16), Buffer("i", 16)
        for job in share:
            size = 4 + job % 3
            check(cuda.cuMemcpyHtoD_v2(values.address, (ctypes.c_int * size)(100 * job), ctypes.c_size_t(4 * size)))
            module.launch("job", 1, 16, values, out, total, size)
            out.read()

    workers = [threading.Thread(target=work, args=(jobs[i::3],)) for i in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    total.read()


def pointer_to_another_element(portable):
    module = Module(f"""__global__ void aim(int** to, int* all) {{
      *to = all + {1 if portable else 'warpSize'};  // here
    }}""")
    module.launch("aim", 1, 1, Buffer("Q", 1), Buffer("i", 128))


def large_masks(portable):
    """Read as floats, the two would be close."""
    module = Module(f"""__global__ void mask(const int* in, int* out) {{
      *out = *in | {"1" if portable else "warpSize"};  // here
    }}""")
    module.launch("mask", 1, 1, Buffer("i", [0x3f000000]), Buffer("i", 1))


# These have no twin.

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


def noise(size):
    """Bytes that diff cannot make the same in every run."""
    with open("/proc/sys/kernel/random/uuid") as file:
        return random.Random(file.read()).randbytes(size)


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


def copied_integers(portable):
    """Two of these side by side look like an address."""
    module = Module(f"""__global__ void pick(const int* in, int* out) {{
      out[threadIdx.x] = in[threadIdx.x % {32 if portable else "warpSize"}];  // here
    }}""")
    module.launch("pick", 1, 64, Buffer("i", range(25000, 25064)), Buffer("i", 64))


def copied_pairs(portable):
    module = Module(f"""struct Pair {{ int first, second; }};
    __global__ void pick(const Pair* in, Pair* out) {{
      out[threadIdx.x] = in[threadIdx.x % {32 if portable else "warpSize"}];  // here
    }}""")
    module.launch("pick", 1, 64, Buffer("i", range(25001, 25129)), Buffer("i", 128))


def printed_in_a_recursion(portable):
    module = Module(f"""__device__ int visit(const int* in, int depth) {{
      if (depth == 0) return printf("leaf %d\\n", *in);
      return visit(in, depth - 1) * visit(in + 1, depth - 1);
    }}
    __global__ void start(const int* in, int depth) {{
      visit(in + {32 if portable else "warpSize"}, depth);  // here
    }}""")
    module.launch("start", 1, 1, Buffer("i", range(128)), 1)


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
    globals()[name](argument == "portable" or argument or False)
