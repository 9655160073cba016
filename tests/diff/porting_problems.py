"""Programs that each have a porting problem, unless `portable` is true. programs.py runs them.

The line that a finding should name ends in `// here`.
"""
import ctypes
import random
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


def noise(size):
    """Bytes that diff cannot make the same in every run."""
    with open("/proc/sys/kernel/random/uuid") as file:
        return random.Random(file.read()).randbytes(size)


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
