"""What a whole process sees: exits, forks and messages on stderr."""
import unittest

from tests.api.sdk import SCRATCH, build

subject = build("tests/api/process_subject.cc", "nvrtc", "cuda")


class LifetimeTest(unittest.TestCase):
    def test_exit_and_fork_with_a_kernel_that_never_ends(self):
        for scenario in ("exit", "fork", "fork-before-init"):
            # A forked child has the memory of its parent's other threads, but not the threads, which looks like a leak.
            variables = {"LSAN_OPTIONS": "detect_leaks=0"} if scenario == "fork" else {}
            for _ in range(5):  # The kernel may be compiling, or running.
                self.assertEqual(subject(scenario, **variables).stderr, "")

    def test_static_destructors_may_still_call(self):
        self.assertEqual(subject("late-cleanup").stdout, "cleaned up\n")

    def test_a_program_need_not_have_aligned_alloc(self):
        source = SCRATCH / "own_allocator.c"
        source.write_text(r"""
            #include <nvrtc.h>
            #include <stdio.h>
            #include <stdlib.h>
            void* aligned_alloc(size_t alignment, size_t size) { abort(); }
            int main(void) {
              nvrtcProgram program;
              nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL);
              printf("%d", nvrtcCompileProgram(program, 0, NULL));
            }""")
        self.assertEqual(build(str(source), "nvrtc")().stdout, "0")


class LogTest(unittest.TestCase):
    def test_only_an_unsupported_call_is_told_by_default(self):
        done = subject("misuse")
        self.assertEqual(done.stdout.split(), ["0", "201", "801"])
        self.assertRegex(done.stderr, r"\Agpurtc: cuGetExportTable is not supported\. [^\n]*\n\Z")
        self.assertEqual(subject("misuse", GPURTC_LOG="off").stderr, "")

    def test_info_says_why_a_call_failed(self):
        log = subject("misuse", GPURTC_LOG="info").stderr
        self.assertIn("cuMemAlloc_v2 returns CUDA_ERROR_INVALID_CONTEXT: No context is current", log)
        self.assertNotIn("cuInit", log)

    def test_trace_shows_every_call(self):
        self.assertRegex(subject("misuse", GPURTC_LOG="trace").stderr,
                         r"(?s)cuInit\(flags=0\).*cuMemAlloc_v2\(address=0x\w+, size=64\)")

    def test_a_bad_profile_is_told_once(self):
        done = subject("misuse", GPURTC_PROFILE="voodoo")
        self.assertEqual(done.stdout.split()[:2], ["100", "3"])
        self.assertEqual(len([line for line in done.stderr.splitlines() if "voodoo" in line and "dcu" in line]), 1)
        self.assertIn("voodoo", subject("fork-before-init", GPURTC_PROFILE="voodoo", check=False).stderr)
