#!/usr/bin/env python3
"""What each simulated device accepts and refuses, seen through the vendors' libraries."""
import ctypes as C
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, "tests/support")
from processes import LIBRARIES, Device, build, image, in_process, kernel, launch, run  # noqa: E402

INVALID_VALUE, OUT_OF_MEMORY, INVALID_IMAGE, NO_BINARY, INVALID_PTX = 1, 2, 200, 209, 218
COMPILATION, INVALID_CONFIGURATION = 6, 9


def using_shared(size):
    return kernel(f"volatile __shared__ char bytes[{size}]; bytes[*out] = 1; *out = bytes[0];")


def using_stack(size: int) -> str:
    return f"volatile char bytes[{size}]; bytes[out[1]] = 1; *out = bytes[*out];"


class WhichImagesLoadTest(unittest.TestCase):
    def test_warp_size_binds_at_load(self):
        code = image("nvrtc")
        for profile, lanes in {"cuda": 32, "ppu": 32, "musa:mp_22": 32, "dcu": 64, "rocm:gfx1100": 32}.items():
            self.assertEqual(run("nvrtc", code, profile).value, lanes, profile)

    def test_only_a_pinned_device_refuses_its_vendors_other_architectures(self):
        for api, profile, default, other in (("mtrtc", "musa", "mp_31", "mp_22"), ("hiprtc", "dcu", "gfx906", "gfx928"),
                                             ("hgrtc", "ppu", "ppu001", "ppu0015")):
            code = image(api, arch=other)
            statuses = [run(api, code, spec).status for spec in (profile, f"{profile}:{other}", f"{profile}:{default}")]
            self.assertEqual(statuses, [0, 0, NO_BINARY], api)

    def test_hip_has_two_vendors_until_one_is_chosen(self):
        amd, hygon = image("hiprtc", arch="gfx1100"), image("hiprtc", arch="gfx936")
        self.assertEqual([run("hiprtc", code).value for code in (amd, hygon)], [32, 64])
        self.assertEqual(run("hiprtc", amd, "dcu").status, NO_BINARY)
        self.assertEqual(run("hiprtc", hygon, "rocm").status, NO_BINARY)

    def test_ptx_runs_on_later_devices_unless_it_has_a_suffix(self):
        for arch, device, status in (("compute_80", "sm_120", 0), ("compute_90", "sm_89", INVALID_PTX),
                                     ("compute_90a", "sm_90", 0), ("compute_90a", "sm_100", INVALID_PTX),
                                     ("compute_100f", "sm_103", 0), ("compute_100f", "sm_120", INVALID_PTX)):
            self.assertEqual(run("nvrtc", image("nvrtc", arch=arch), f"cuda:{device}").status, status, (arch, device))

    def test_a_constant_warp_size_must_match(self):
        code = image("hiprtc", kernel("constexpr int lanes = warpSize; *out = lanes;"))
        self.assertEqual(run("hiprtc", code).value, 64)
        self.assertEqual(run("hiprtc", code, "cuda").status, NO_BINARY)


class LimitsTest(unittest.TestCase):
    def test_shared_memory_is_checked_again_at_load(self):
        code = image("hiprtc", using_shared(60000))
        statuses = [run("hiprtc", code, profile).status for profile in ("dcu", "musa", "cuda", "musa:mp_21")]
        self.assertEqual(statuses, [0, 0, INVALID_IMAGE, INVALID_IMAGE])

    def test_constant_memory_is_checked_again_at_load(self):
        code = image("hgrtc", kernel("*out = table[*out];", "__constant__ int table[4096];"))
        self.assertEqual([run("hgrtc", code, profile).status for profile in ("ppu", "musa")], [0, INVALID_IMAGE])

    def test_musa_keeps_twenty_bytes_under_the_images_own_limit(self):
        code = image("mtrtc", arch="mp_22")
        for profile in ("musa", "musa:mp_22"):
            self.assertEqual(run("mtrtc", code, profile, shared=73728 - 20).status, 0)
            self.assertEqual(run("mtrtc", code, profile, shared=73728 - 19).status, INVALID_VALUE)

    def test_dcu_warns_once_above_256_threads_and_goes_ahead(self):
        plain, bounded = image("hiprtc"), image("hiprtc", kernel(attributes="__launch_bounds__(512)"))
        result = run("hiprtc", plain, threads=512, times=3)
        self.assertEqual((result.value, result.log.count("larger than launch bounds (256)")), (64, 1))
        for code, profile, threads in ((plain, "dcu", 256), (bounded, "dcu", 512), (plain, "rocm", 512)):
            result = run("hiprtc", code, profile, threads=threads)
            self.assertEqual((result.value, result.log), (64, ""))

    def test_a_users_profile_sets_the_memory_size(self):
        with tempfile.TemporaryDirectory() as folder:
            profile = Path(folder, "small.yaml")
            profile.write_bytes(b"\xef\xbb\xbfextends: cuda\r\ndevice:\r\n  total_memory: 8 MiB\r\n")
            for size, status in ((4 << 20, 0), (9 << 20, OUT_OF_MEMORY)):
                result = in_process(str(profile), lambda: Device("nvrtc", LIBRARIES).upload(bytes(size)).value)
                self.assertEqual(result.status, status)

    def test_allocating_more_than_the_host_has_warns(self):
        def allocate(size):
            Device("nvrtc", LIBRARIES).call("MemAlloc", C.byref(C.c_void_p()), C.c_size_t(size))

        host = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        with tempfile.NamedTemporaryFile("w", buffering=1) as profile:
            print("{extends: cuda, device: {total_memory: 4096 GiB}}", file=profile)
            for size, warnings in ((host // 2, 0), (host + 1, 1)):
                result = in_process(profile.name, lambda: allocate(size))
                self.assertEqual((result.status, result.log.count("exhaust the host")), (0, warnings))


class HipLimitsTest(unittest.TestCase):
    """The verdicts are those of hipRTC 6.3.3, and of the source of HIP 6.3's runtime."""

    def answers(self, program: str, profile: str) -> dict[str, str]:
        environment = {"GPURTC_PROFILE": profile, "PATH": os.environ["PATH"]}
        output = subprocess.run([program], env=environment, check=True, capture_output=True, text=True).stdout
        return dict(line.split("=") for line in output.splitlines())

    def compiles(self, source: str, arch: str) -> bool:
        result = in_process(None, lambda: build("hiprtc", source, arch))
        self.assertIn(result.status, (0, COMPILATION), result.value)
        return bool(result.status == 0)

    def test_launches_and_textures(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            program = f"{folder}/limits"
            subprocess.run(["prefix/sdk/bin/hipcc", "-w", "--offload-arch=gfx906,gfx90a,gfx942",
                            "tests/backends/hip_limits.hip", "-o", program],
                           env={"PATH": os.environ["PATH"]}, check=True)
            usual = dict.fromkeys("xyz", "hipErrorInvalidConfiguration 0") | {
                "tall": "hipSuccess 65537", "node past the limit": "hipErrorInvalidConfiguration"}
            textures = ["point 3D", "linear 2D", "linear 3D", "buffer"]
            usual |= dict.fromkeys(["node at the limit", "tall node", *textures], "hipSuccess")
            for profile, refused in (("dcu", []), ("rocm", []), ("rocm:gfx90a", ["linear 3D"]),
                                     ("rocm:gfx942", textures)):
                self.assertEqual(self.answers(program, profile),
                                 usual | dict.fromkeys(refused, "hipErrorNotSupported"), profile)

    def test_a_module_launch_is_held_to_the_reported_grid(self) -> None:
        code = image("hiprtc", kernel(""))

        def launch_grid(*shape: int) -> None:
            device, module, function = Device("hiprtc", LIBRARIES), C.c_void_p(), C.c_void_p()
            device.call("ModuleLoadData", C.byref(module), code)
            device.call("ModuleGetFunction", C.byref(function), module, b"test")
            arguments = (C.c_void_p * 1)(C.addressof(module))
            device.call("LaunchKernel", function, *shape, 1, 1, 0, None, arguments, None)

        for shape, status in (((1, 65536, 1, 1), 0), ((1, 65537, 1, 1), INVALID_VALUE),
                              ((1, 1, 65537, 1), INVALID_VALUE), ((1 << 24, 1, 1, 256), INVALID_CONFIGURATION)):
            self.assertEqual(in_process("rocm", lambda: launch_grid(*shape)).status, status, shape)

    def test_each_generation_has_its_own_limit_on_the_stack(self) -> None:
        for arch, most in (("gfx906", 131040), ("gfx1030", 262096), ("gfx1101", 262112), ("gfx1201", 2097120)):
            verdicts = [self.compiles(kernel(using_stack(size)), arch) for size in (most, most + 1)]
            self.assertEqual(verdicts, [True, False], arch)

    def test_the_stack_holds_only_what_is_needed_at_once(self) -> None:
        half = using_stack(100_000)
        functions = "".join(f"__device__ __noinline__ void {name}(int* out) {{ {half} }}" for name in "fg")
        for body, fits in (("f(out); g(out);", True), (f"{{ {half} }} {{ {half} }}", True),
                           ("char unused[200000]; unused[3] = 1; *out = unused[3];", True),
                           (f"{half} f(out); *out = bytes[*out];", False)):
            self.assertEqual(self.compiles(kernel(body, functions), "gfx906"), fits, body)

    def test_parameters_may_exceed_four_kibibytes(self) -> None:
        self.assertTrue(self.compiles("struct Big { char c[8192]; }; __global__ void k(Big) {}", "gfx906"))

    def test_the_newer_devices_run_and_have_their_own_shared_memory(self) -> None:
        code = image("nvrtc")
        for profile, lanes, shared in (("rocm:gfx942", 64, 64 << 10), ("rocm:gfx950", 64, 160 << 10),
                                       ("rocm:gfx1201", 32, 64 << 10), ("dcu:gfx92a", 64, 64 << 10),
                                       ("musa:mp_32", 32, (256 << 10) - 20)):
            self.assertEqual(run("nvrtc", code, profile, shared=shared).value, lanes, profile)
            self.assertEqual(run("nvrtc", code, profile, shared=shared + 1).status, INVALID_VALUE, profile)


class ProcessTest(unittest.TestCase):
    def test_bad_variables_are_named(self):
        code = image("nvrtc")
        for name in ("GPURTC_PROFILE", "GPURTC_ENGINE", "GPURTC_THREADS", "GPURTC_CPU"):
            result = in_process(None, lambda: launch(Device("nvrtc", LIBRARIES), code), **{name: "many"})
            self.assertNotEqual(result.status, 0)
            self.assertRegex(result.log, f"{name}.*many")

    def test_a_small_grid_meets_at_a_barrier_of_its_own_making(self):
        code = image("nvrtc", kernel("atomicAdd(out, 1); while (*(volatile int*)out < gridDim.x) {}"))
        self.assertEqual(run("nvrtc", code, blocks=12).value, 12)

    def test_fork_and_exit_do_not_wait_for_a_kernel_that_never_ends(self):
        # The child has the running kernel's memory, but not the thread that owns it.
        environment = os.environ | {"LSAN_OPTIONS": "detect_leaks=0"}
        subprocess.run([sys.executable, __file__, "--leave-running"], env=environment, check=True)


def leave_running():
    os.environ.pop("GPURTC_DATA_DIR", None)
    launch(Device("nvrtc", LIBRARIES), build("nvrtc", kernel("while (*(volatile int*)out == 0) {}")), wait=False)
    if os.fork() != 0:
        sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))


if __name__ == "__main__":
    leave_running() if "--leave-running" in sys.argv else unittest.main()
