"""Respells a benchmark kernel in OpenCL C, line for line, so that the two cannot drift apart."""
import re
import sys
from pathlib import Path

# Both peers are several times faster with 16 than with 32, and the kernels work with either.
WARP_SIZE = 16
AXES = {"x": 0, "y": 1, "z": 2}
BUILT_INS = {"threadIdx": "get_local_id", "blockIdx": "get_group_id",
             "blockDim": "get_local_size", "gridDim": "get_num_groups"}
RESPELLINGS = [
    (r"blockIdx\.(\w) \* blockDim\.\1 \+ threadIdx\.\1", lambda m: f"get_global_id({AXES[m[1]]})"),
    (rf"({'|'.join(BUILT_INS)})\.(\w)", lambda m: f"{BUILT_INS[m[1]]}({AXES[m[2]]})"),
    (r"\b(const )?(int|float4?)\*", r"__global \g<0>"),
    (r"__shared__", "__local"),
    (r"__device__ ", ""),
    (r"__syncthreads\(\)", "barrier(CLK_LOCAL_MEM_FENCE)"),
    (r"\b(exp|log|r?sqrt|fabs|fmax)f\(", r"\1("),
    (r"atomicAdd", "atomic_add"),
    (r"__shfl_xor_sync\(0xffffffff, ", "sub_group_shuffle_xor("),
    (r"warpSize", str(WARP_SIZE)),
]


def twin(source):
    warps = f"__attribute__((intel_reqd_sub_group_size({WARP_SIZE}))) " if "warpSize" in source else ""
    source = source.replace('extern "C" __global__', warps + "__kernel")
    for pattern, replacement in RESPELLINGS:
        source = re.sub(pattern, replacement, source)
    return source


if __name__ == "__main__":
    print(twin(Path(sys.argv[1]).read_text()), end="")
