"""The kind `portability`, and the notes of vendors' known defects."""
import json
import re
import subprocess
import unittest

from tools.conform.command import ENVIRONMENT, PREFIX, WORK, gpurtc, write

# A mark names the profiles that should report its line. "?" asks for a note.
HELPERS = r"""#pragma once
#if defined(USE_ROCM) || defined(__MUSACC__)
#define LANE(x) x = threadIdx.x % 32
#else
#define LANE(x) asm("mov.u32 %0, %%laneid;" : "=r"(x))
#endif
#define REVERSE(x) asm("brev.b32 %0, %0;" : "+r"(x))
#if __CUDA_ARCH__ >= 700
#define IS_MODERN
#endif
template <class T> __device__ unsigned field(T x) {
  unsigned bits;
  asm volatile(  // musa dcu
      "bfe.u32 %0, %1, 1, 5;" : "=r"(bits) : "r"(x));
  return bits;
}
template <class T> __device__ T twice(T x) { return x + x; }
#if __CUDA_ARCH__ >= 700  // musa? dcu?
template <> __device__ unsigned twice<unsigned>(unsigned x) { return x << 1; }
#endif
"""
PROGRAM = r"""#include <cstdio>
#include "helpers.h"
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__  // dcu
  return 1;
#else
  return 2;
#endif
}
template <class T> __global__ void unported(unsigned* p, int bits) {
  unsigned x = twice(field(T(*p))) + side();
  REVERSE(x);  // musa dcu
#ifdef IS_MODERN  // musa dcu
  x *= 2;
#endif
#if __CUDA_ARCH__ >= 750  // musa dcu
  x += 3;
#else
  printf("unsupported");
#endif
#if __CUDA_ARCH__ >= 610  // musa? dcu?
  x += __popc(x);
#else
  for (unsigned y = x; y != 0; y &= y - 1) ++x;
#endif
  x = __vadd4(x, 1);  // dcu
  *p = x & ((1u << bits) - 1);  // dcu
}
__global__ void ported(unsigned* p, int bits) {
  unsigned x;
  LANE(x);
  asm volatile("" ::: "memory");
#if defined(__CUDA_ARCH__) && !defined(__MUSACC__)
  asm("brev.b32 %0, %0;" : "+r"(x));
#else
  x = __brev(x);
#endif
#if __CUDA_ARCH__ >= 700 || defined(__HIP_DEVICE_COMPILE__) || defined(__MUSA_ARCH__)
  x *= 2;
#endif
#ifdef __CUDACC__
  x += 1u << (bits - 1);
#endif
  x += bits < 32 ? (1u << bits) - 1 : ~0u;
  x += (1ull << bits) - 1;
  *p = x << (32 - bits) | x >> bits;
}
__global__ void never_launched(unsigned* p) {
  *p = (1u << 32) - 1;  // file: dcu
  REVERSE(*p);  // file: musa dcu
}
int main() {
  unsigned* p;
  cudaMalloc(&p, 4);
  cudaMemset(p, 1, 4);
  unported<int><<<1, 1>>>(p, 32);
  unported<unsigned><<<1, 1>>>(p, 32);
  ported<<<1, 1>>>(p, 32);
  return cudaDeviceSynchronize();
}
"""
RUN_TIME = r"""#include <cuda.h>
#include <nvrtc.h>
#include <vector>
int main() {
  const char *name = "lanes.h", *header = "\n#define LANE(x) asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(x))\n";
  const char* option = "-DFAST";
  nvrtcProgram program;
  const char* source = "#include <lanes.h>\nextern \"C\" __global__ void k() {\n int x;\n#ifdef FAST\n LANE(x);\n"
                       "#endif\n#if __CUDA_ARCH__ > 600\n __syncthreads();\n#endif\n}";
  nvrtcCreateProgram(&program, source, "k.cu", 1, &header, &name);
  nvrtcCompileProgram(program, 1, &option);
  size_t size;
  nvrtcGetPTXSize(program, &size);
  std::vector<char> ptx(size);
  nvrtcGetPTX(program, ptx.data());
  CUmodule module;
  CUfunction kernel;
  cudaFree(nullptr);
  cuModuleLoadData(&module, ptx.data());
  cuModuleGetFunction(&kernel, module, "k");
  return cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr) || cuCtxSynchronize();
}
"""
DEFECTS = r"""#include <hip/hip_runtime.h>
struct Totals { int count; float* sums; };
__global__ void add(Totals totals) { atomicAdd(&totals.sums[threadIdx.x % 2], 1.0f); }
__global__ void leave(int n) {
  if (blockIdx.x >= n) return;
  __syncthreads();
  if (threadIdx.x >= n) return;
  __syncthreads();
  if (threadIdx.x == 0) return;
}
int main(int, char** words) {
  float* sums;
  if (*words[1] == 'd') hipMalloc(&sums, 8);
  else if (*words[1] == 'm' || *words[1] == 'c') hipMallocManaged(&sums, 8);
  else hipHostMalloc(&sums, 8, *words[1] == 'n' ? hipHostMallocNonCoherent : hipHostMallocDefault);
  if (*words[1] == 'c') hipMemAdvise(sums, 8, hipMemAdviseSetCoarseGrain, 0);
  hipMemset(sums, 0, 8);
  add<<<1, 64>>>({1, sums});
  leave<<<1, 64>>>(10);
  return hipDeviceSynchronize();
}
"""
HUNGRY = """__global__ void BOUND stir(float* data, int rounds) {
  float v[N];
#pragma unroll
  for (int i = 0; i < N; ++i) v[i] = data[i * 1024 + threadIdx.x];
  for (int r = 0; r < rounds; ++r) {
#pragma unroll
    for (int i = 0; i < N; ++i) v[i] = v[i] * v[(i + 1) % N] + 1;
  }
#pragma unroll
  for (int i = 0; i < N; ++i) data[i * 1024 + threadIdx.x] = v[i];
}
"""


def build(compiler, source, *options):
    subprocess.run([PREFIX / "sdk/bin" / compiler, "-w", source, *options, "-o", source + ".out"], cwd=WORK,
                   env=ENVIRONMENT, check=True)
    return f"./{source}.out"


def report(command, *arguments, status):
    return json.loads(gpurtc(command, "--format", "json", *arguments, status=status).stdout)


def reported(whole):
    found = [(finding["file"].split("/")[-1], finding["line"], finding["profile"]) for finding in whole["findings"]]
    for note in whole["notes"]:
        profiles, file, line = re.match(r"On (.*?), (\S+):(\d+): ", note).groups()
        found += [(file, int(line), profile + "?") for profile in profiles.split(" and ")]
    return sorted(found)


def marked(mark):
    return sorted((file, number, profile) for file, text in (("helpers.h", HELPERS), ("p.cu", PROGRAM))
                  for number, line in enumerate(text.splitlines(), 1)
                  for profiles in re.findall(mark + r"((?: (?:musa|dcu)\??)+)$", line) for profile in profiles.split())


class PortTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        write("helpers.h", HELPERS)
        write("p.cu", PROGRAM)

    def test_a_program(self):
        whole = report("diff", "--", build("nvcc", "p.cu"), status=1)
        self.assertEqual(reported(whole), marked("//"))
        self.assertEqual({(f["kind"], f["kernel"]) for f in whole["findings"]}, {("portability", "unported<int>")})
        rows = {row[0]: row[2:] for row in whole["tables"][0]["rows"]}
        self.assertEqual(rows["unported<unsigned int>"], ["same", "NOT PORTABLE", "NOT PORTABLE"])
        self.assertEqual(rows["ported"], ["same"] * 3)

    def test_a_single_source_file(self):
        # Only a run shows how far a variable shifts.
        expected = [mark for mark in marked("//(?: file:)?") if "<< bits" not in PROGRAM.splitlines()[mark[1] - 1]]
        self.assertEqual(reported(report("diff", "p.cu", status=1)), expected)

    def test_a_single_source_file_that_does_not_compile(self):
        (finding,) = report("diff", write("bad.cu", "#include <cstdio>\nint main() { oops(); }"), status=1)["findings"]
        self.assertEqual((finding["kind"], finding["line"]), ("compile", 2))

    def test_kernels_alone(self):
        source = write("k.cu", "__global__ void k(int* p) {\n#if __CUDA_ARCH__ >= 750\n  *p = 1;\n#endif\n}")
        self.assertEqual(reported(report("diff", source, status=1)), [("k.cu", 2, "dcu"), ("k.cu", 2, "musa")])

    def test_code_that_is_compiled_at_run_time(self):
        program = build("nvcc", write("host.cu", RUN_TIME), "-lnvrtc", "-lcuda")
        whole = report("diff", "--profiles", "cuda,dcu", "--", program, status=1)
        self.assertEqual(reported(whole), [("k.cu", 5, "dcu"), ("k.cu", 7, "dcu")])
        self.assertEqual(whole["findings"][0]["source"], " LANE(x);")

    def test_missing_source_is_mentioned(self):
        program = build("nvcc", write("gone.cu", "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }"))
        (WORK / "gone.cu").unlink()
        self.assertIn("source is not at hand", gpurtc("diff", "--profiles", "cuda,dcu", "--", program).stdout)


class DefectTest(unittest.TestCase):
    def test_unsafe_atomics_and_early_returns(self):
        program = build("hipcc", write("d.hip", DEFECTS), "-munsafe-fp-atomics", "--offload-arch=gfx90a")
        for memory, status in (("device", 0), ("noncoherent", 0), ("coarse", 0), ("pinned", 1), ("managed", 1)):
            whole = report("check", "--profile", "rocm:gfx90a", "--", program, memory, status=status)
            self.assertEqual(reported(whole), [("d.hip", 3, "rocm")] * status + [("d.hip", 7, "rocm?")])
        for kinds, status in (("leak,all", 1), ("strict", 1), ("portability", 1), ("misaligned", 0)):
            whole = report("check", "--kinds", kinds, "--profile", "rocm:gfx90a", "--", program, "pinned",
                           status=status)
            self.assertEqual([found["kind"] for found in whole["findings"]].count("portability"), status)
        program = build("hipcc", "d.hip", "--offload-arch=gfx90a")
        report("check", "--profile", "rocm:gfx90a", "--", program, "pinned", status=0)

    def test_128_bit_integers(self):
        source = write("k.mu", "__global__ void k(unsigned __int128* p) {\n p[0] /= 16;\n"
                       " p[1] %= p[2];\n p[3] <<= p[4];\n}")
        self.assertEqual(reported(report("diff", "--profiles", "musa,dcu", source, status=0)),
                         [("k.mu", 3, "musa?"), ("k.mu", 4, "musa?")])

    def test_registers(self):
        def notes(*options):
            return report("diff", "--profiles", "cuda,dcu", write("k.cu", HUNGRY), "--", *options, status=0)["notes"]

        (note,) = notes("-DN=128", "-DBOUND=")
        self.assertRegex(note, r"On cuda, k.cu:1: stir needs about 1[34]\d registers.* at most 4\d\d threads")
        self.assertEqual(notes("-DN=24", "-DBOUND="), [])
        self.assertEqual(notes("-DN=128", "-DBOUND=__launch_bounds__(1024)"), [])

    def test_registers_of_a_launch(self):
        source = write("r.cu", HUNGRY + "int main(int count, char**) {\n float* p;\n cudaMalloc(&p, N << 12);\n"
                       " cudaMemset(p, 0, N << 12);\n stir<<<1, count > 1 ? 512 : 384>>>(p, 0);\n}")
        program = build("nvcc", source, "-DN=128", "-DBOUND=")
        self.assertIn("block of 512 threads is unlikely", gpurtc("check", "--", program, "large").stdout)
        self.assertNotIn("registers", gpurtc("check", "--", program).stdout)
        program = build("nvcc", source, "-DN=128", "-DBOUND=", "--maxrregcount", "64")
        self.assertNotIn("registers", gpurtc("check", "--", program, "large").stdout)
