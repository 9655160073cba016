"""Statuses, streams and callbacks. cuFFT's statuses are those of an H100, and hipFFT's are from its source."""
import ctypes
import os
import resource
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from tests.libraries.fft.vendors import (C2C, C2R, FORWARD, INVERSE, PREFIX, R2C, REAL_TOOLKIT, VENDORS, Z2Z, Vendor,
                                         check, ints, longs)

(OK, INVALID_PLAN, ALLOC_FAILED, INVALID_TYPE, INVALID_VALUE, _, EXEC_FAILED, _, INVALID_SIZE) = range(9)
INVALID_DEVICE, NO_WORKSPACE, NOT_IMPLEMENTED, NOT_SUPPORTED = 11, 13, 14, 16
CUFFT = VENDORS[0]
IMPULSE = struct.pack("16f", 1, *[0] * 15)


def many(v: Vendor, lengths: tuple[int, ...], *layouts: Any, batch: int = 2) -> Any:
    return v.fft.PlanMany(longs(0), len(lengths), ints(*lengths), *(layouts or (None, 1, 0) * 2), C2C, batch)


def typed(v: Vendor, source: int, target: int, execution: int, length: int = 16) -> Any:
    return v.fft.XtMakePlanMany(v.create(), 1, longs(length), None, 1, 1, source, None, 1, 1, target, 1, longs(0),
                                execution)


def destroyed(v: Vendor) -> int:
    check(v.fft.Destroy(plan := v.plan()))
    return plan


class StatusTest(unittest.TestCase):
    def test_each_vendors(self) -> None:
        for v in VENDORS:
            fft, out, a, b, row = v.fft, longs(0), v.upload(bytes(512)), v.upload(bytes(512)), ints(8)
            # What it returned, and what cuFFT and hipFFT do.
            for index, (status, nvidia, amd) in enumerate([
                (fft.Plan1d(out, -1, C2C, 1), INVALID_SIZE, INVALID_SIZE),
                (fft.Plan1d(out, 8, C2C, -1), INVALID_SIZE, INVALID_SIZE),
                (fft.Plan1d(out, 8, 0x2b, 1), INVALID_TYPE, NOT_IMPLEMENTED),
                (fft.Plan3d(out, *[1 << 20] * 3, C2C), INVALID_SIZE, INVALID_SIZE),
                (fft.Estimate1d(-1, C2C, 1, out), INVALID_SIZE, INVALID_SIZE),
                (fft.MakePlan1d(v.create(), 8, C2C, 1, None), INVALID_VALUE, OK),
                (fft.MakePlan1d(v.plan(), 16, C2C, 1, out), INVALID_PLAN, OK),
                (fft.GetSize(v.create(), out), INVALID_PLAN, OK),
                (fft.GetSize1d(0, 8, C2C, 1, out), INVALID_PLAN, OK),
                (fft.GetSize2d(v.plan(), 8, 8, C2C, out), OK, OK),
                (fft.Destroy(0), INVALID_PLAN, OK),
                (fft.Destroy(destroyed(v)), INVALID_PLAN, INVALID_PLAN),
                (fft.ExecC2C(destroyed(v), a, b, FORWARD), INVALID_PLAN, INVALID_PLAN),
                (many(v, (2, 2, 2, 2)), INVALID_VALUE, INVALID_VALUE),
                (many(v, (8,), row, 1, 8, None, 1, 8), INVALID_VALUE, INVALID_VALUE),
                (many(v, (8,), row, -1, 8, row, 1, 8), INVALID_VALUE, INVALID_VALUE),
                (many(v, (8,), row, 1, 0, row, 1, 8, batch=1), INVALID_VALUE, OK),
                (many(v, (8, 8), ints(8, -8), 1, 64, ints(8, 8), 1, 64), INVALID_SIZE, INVALID_SIZE),
                (typed(v, 0, 4, 0), OK, INVALID_VALUE),
                (typed(v, 0, 0, 4), INVALID_TYPE, INVALID_VALUE),
                (typed(v, 4, 5, 5), INVALID_TYPE, INVALID_VALUE),
                (typed(v, 3, 3, 3), INVALID_TYPE, NOT_IMPLEMENTED),
                (typed(v, 15, 15, 15), OK, NOT_IMPLEMENTED),
                (typed(v, 6, 6, 6, length=12), NOT_SUPPORTED, OK),
                (fft.ExecC2C(v.create(), a, b, FORWARD), INVALID_PLAN, EXEC_FAILED),
                (fft.ExecC2C(v.plan(), a, b, 0), INVALID_VALUE, EXEC_FAILED),
                (fft.ExecC2C(v.plan(), a, None, FORWARD), EXEC_FAILED, EXEC_FAILED),
                (fft.ExecR2C(v.plan(kind=R2C), a + 4, b), INVALID_VALUE, OK),
                (fft.XtExec(v.plan(kind=C2R), a, b, FORWARD), INVALID_VALUE, OK),
                (fft.ExecR2C(v.plan(kind=Z2Z), a, b), OK, OK),
                (fft.GetProperty(3, out), INVALID_TYPE, INVALID_TYPE),
                (fft.XtSetGPUs(v.create(), 2, ints(0, 99)), INVALID_DEVICE, INVALID_DEVICE),
            ]):
                with self.subTest(vendor=v.name, row=index):
                    self.assertEqual(status, nvidia if v.follows_nvidia else amd)
            check(v.runtime.DeviceSynchronize())

    def test_cufft_only(self) -> None:
        fft, out, plan = CUFFT.fft, longs(7), CUFFT.create()
        self.assertEqual([fft.Plan1d(out, 0, C2C, 1), out[0]], [INVALID_SIZE, 0])
        self.assertEqual([fft.Plan1d(None, 8, C2C, 1), fft.Destroy(-1)], [INVALID_VALUE, OK])
        self.assertEqual(CUFFT.output(fft.GetVersion), 12000)
        self.assertEqual([fft.SetPlanPropertyInt64(plan, key, 5) for key in (0, 1, 2)],
                         [INVALID_VALUE, OK, NOT_SUPPORTED])
        self.assertEqual([fft.GetPlanPropertyInt64(plan, 1, out), out[0]], [OK, 1])
        self.assertEqual(fft.ResetPlanProperty(CUFFT.plan(), 1), NOT_SUPPORTED)
        self.assertEqual(fft.XtSetCallback(CUFFT.plan(), out, 0, None), NOT_IMPLEMENTED)

    @unittest.skipIf(REAL_TOOLKIT, "NVIDIA's library overflows, or returns an internal error.")
    def test_plans_that_no_memory_holds(self) -> None:
        for length, stride, status in [(1 << 40, 1, ALLOC_FAILED), (1 << 62, 1, INVALID_SIZE),
                                       (8, 1 << 62, INVALID_SIZE)]:
            side = longs(length), stride, 1
            self.assertEqual(CUFFT.fft.MakePlanMany64(CUFFT.create(), 1, side[0], *side, *side, C2C, 1, longs(0)),
                             status)

    @unittest.skipIf(REAL_TOOLKIT, "A card needs no host memory.")
    def test_a_plan_fails_if_the_host_has_no_room_for_it(self) -> None:
        """Both signals have 256 MiB. The second's length is prime."""
        plans, limits = [CUFFT.create(), CUFFT.create()], resource.getrlimit(resource.RLIMIT_AS)
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        self.addCleanup(resource.setrlimit, resource.RLIMIT_AS, limits)
        resource.setrlimit(resource.RLIMIT_AS, (used + (1 << 30), limits[1]))
        statuses = [CUFFT.fft.MakePlan1d(plan, length, C2C, 1, longs(0))
                    for plan, length in zip(plans, (1 << 25, (1 << 25) - 39))]
        self.assertEqual(statuses, [OK, ALLOC_FAILED])

    def test_a_long_transform_needs_its_work_area(self) -> None:
        fft, size, plan, data = CUFFT.fft, longs(0), CUFFT.create(), CUFFT.upload(bytes(8 << 20))
        check(fft.SetAutoAllocation(plan, 0))
        check(fft.MakePlan1d(plan, 1 << 20, C2C, 1, size))
        self.assertEqual([size[0], fft.ExecC2C(plan, data, data, FORWARD)], [8 << 20, NO_WORKSPACE])
        check(fft.SetWorkArea(plan, CUFFT.output(CUFFT.runtime.Malloc, size[0])))
        check(fft.ExecC2C(plan, data, data, FORWARD))


class UseTest(unittest.TestCase):
    def test_a_captured_transform_runs_at_each_launch(self) -> None:
        for v in VENDORS:
            runtime, plan, data, graph = v.runtime, v.plan(), v.upload(IMPULSE), longs(0)
            stream = v.output(runtime.StreamCreate)
            check(v.fft.SetStream(plan, stream))
            check(runtime.StreamBeginCapture(stream, 0))
            for direction in (FORWARD, INVERSE):
                check(v.fft.ExecC2C(plan, data, data, direction))
            check(runtime.StreamEndCapture(stream, graph))
            executable = v.output(runtime.GraphInstantiateWithFlags, graph[0], 0)
            for first in (1, 8, 64):
                self.assertEqual(struct.unpack("16f", v.download(data, 64)), (first, *[0] * 15), v.name)
                check(runtime.GraphLaunch(executable, stream))
                check(runtime.StreamSynchronize(stream))

    @unittest.skipIf(REAL_TOOLKIT, "It is hipFFT's.")
    def test_scale_factor(self) -> None:
        hip = next(v for v in VENDORS if "hipfft" in v.name)
        plan, data = hip.create(), hip.upload(IMPULSE)
        check(hip.fft.ExtPlanScaleFactor(plan, ctypes.c_double(0.25)))
        check(hip.fft.MakePlan2d(plan, 2, 4, C2C, None))
        check(hip.fft.ExecC2C(plan, data, data, FORWARD))
        self.assertEqual(struct.unpack("16f", hip.download(data, 64)), (0.25, 0) * 8)


class CallbacksTest(unittest.TestCase):
    program: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR")))
        cls.program = f"{folder}/callbacks"
        sdk = Path(REAL_TOOLKIT or PREFIX / "sdk-cuda-13")
        subprocess.run([sdk / "bin/nvcc", "-arch=sm_90", "-rdc=true", f'-DHEADERS="{sdk}/include"',
                        "tests/libraries/fft/callbacks.cu", "-o", cls.program,
                        "-lcufft_static", "-lculibos", "-lnvrtc", *["-lnvJitLink"] * bool(REAL_TOOLKIT)], check=True)

    def run_program(self, *launcher: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*launcher, self.program], env=os.environ | variables, capture_output=True, text=True,
                              timeout=120)

    def test_by_name_and_by_address(self) -> None:
        done = self.run_program()
        self.assertEqual((done.stdout, done.stderr),
                         ("by name: 0 wrong\nby address: 0 wrong\ncleared: 0 wrong\n", ""))

    @unittest.skipIf(REAL_TOOLKIT, "It is gpurtc's.")
    def test_check_finds_nothing(self) -> None:
        done = self.run_program(PREFIX / "bin/gpurtc", "check")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    @unittest.skipIf(REAL_TOOLKIT, "It is gpurtc's.")
    def test_a_card_takes_only_names(self) -> None:
        mock = {} if "REAL_GPU" in os.environ else {"GPURTC_NVIDIA_DRIVER": os.path.abspath("tests/gpu/libcuda.so.1")}
        done = self.run_program(GPURTC_PROFILE="gpu", **mock)
        self.assertRegex(done.stdout, f"^by name: 0 wrong\ncufftXtSetCallback.* returns {NOT_SUPPORTED}\n")
        self.assertIn("Use cufftXtSetJITCallback", done.stderr)
