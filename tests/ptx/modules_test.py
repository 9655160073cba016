#!/usr/bin/env python3
"""Whole modules of hand-written PTX: what they compute, and what is refused."""
import ctypes as C
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parent))
from drive import LIBRARIES, Device, Failure, link, load, try_load, words_from  # noqa: E402
from check_kernels import compile_case  # noqa: E402

HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n"
INVALID_IMAGE, NO_BINARY, INVALID_PTX, UNSUPPORTED_VERSION = 200, 209, 218, 222
FAT_BINARY_INPUT, JIT_LINK_FAT_BINARY = 2, 4
UNSUPPORTED = "wgmma.fence.sync.aligned;"


def module(body, before=""):
    """The body starts on line 5."""
    return f"""{HEADER}{before} .entry test(.param .u64 a) {{ .reg .b64 out; .reg .b32 x; .reg .pred p; \
ld.param.u64 out, [a];\n{body}\n}}"""


def our_ptx(source, *options):
    return compile_case("nvrtc", LIBRARIES, SimpleNamespace(name="unit", source=source, options=[*options]), []).value


def fat_binary(*entries):
    """Each entry is its kind, architecture, flags, contents and their size once expanded."""
    body = b"".join(struct.pack("<HHIQI8xI8xQ8xQ", kind, 0x101, 64, len(data), len(data), arch, flags, size) + data
                    for kind, arch, flags, data, size in entries)
    return struct.pack("<IHHQ", 0xba55ed50, 1, 16, len(body)) + body


def ptx_entry(target, body):
    """For a target such as "90a"."""
    text = module(body).replace("sm_80", "sm_" + target).encode()
    return 1, int(target.rstrip("af")), {"a": 0x100000, "f": 0x200000}.get(target[-1], 0), text, 0


class ModulesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.device = Device("nvrtc", LIBRARIES)

    def first_word(self, code):
        return words_from(self.device, load(self.device, code), 1)[0]

    def refusal(self, code, status=INVALID_PTX):
        got, _, log = try_load(self.device, code)
        self.assertEqual(got, status, log)
        return log

    def test_each_module_writes_the_words_that_it_states(self):
        paths = sorted((Path(__file__).parent / "modules").glob("*.ptx"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                text = path.read_text()
                stated = dict(re.findall(r"^// (\w+): (.*)", text, re.M))
                words, threads = [int(word) for word in stated["words"].split()], int(stated.get("threads", 1))
                got = words_from(self.device, load(self.device, text), len(words), threads=threads, shared=64)
                self.assertEqual(got, words)

    def test_a_module_from_before_address_size(self):
        code = module("st.global.u32 [out], 7;").replace(HEADER, ".version 1.4\n.target sm_10\n")
        self.assertEqual(self.first_word(code), 7)
        self.assertIn("address_size 64", self.refusal(code.replace("1.4", "2.3")))

    def test_the_host_reaches_variables_and_passes_structures(self):
        loaded = load(self.device, HEADER + """.const .u32 scale; .entry test(.param .u64 a, .param .u8 b,
            .param .align 8 .b8 c[16]) { .reg .b64 out; .reg .b32 x, y, z; ld.param.u64 out, [a]; ld.param.u8 x, [b];
            ld.param.u32 y, [c+12]; ld.const.u32 z, [scale]; mad.lo.u32 x, y, z, x; st.u32 [out], x; }""")
        address, size = C.c_void_p(), C.c_size_t()
        self.device.call("ModuleGetGlobal_v2", C.byref(address), C.byref(size), loaded, b"scale")
        self.device.call("MemcpyHtoD", address, struct.pack("i", 100), size)
        self.assertEqual(words_from(self.device, loaded, 1, C.c_uint8(7), (C.c_int * 4)(1, 2, 3, 4)), [407])

    def test_launch_bounds_hold(self):
        for bound, threads in ((".maxntid 8, 4", 33), (".reqntid 32", 16)):
            loaded = load(self.device, HEADER + f".entry test(.param .u64 a) {bound} {{ }}")
            words_from(self.device, loaded, 1, threads=32)
            self.assertRaises(Failure, words_from, self.device, loaded, 1, threads=threads)

    def test_an_unsupported_instruction_is_named_with_its_line(self):
        log = self.refusal(module(f"\n{UNSUPPORTED}\ntex.1d.v4.s32.s32 {{x, x, x, x}}, [out, {{x}}];"))
        self.assertRegex(log, r"line 6: .*'wgmma.fence.sync.aligned'\nline 7: .*'tex.1d")
        self.assertRegex(self.refusal(module("call f;", f".func f() {{ {UNSUPPORTED} }}")), "line 4: .*wgmma")

    def test_it_does_not_matter_where_it_cannot_run(self):
        for code in (module("st.u32 [out], 1;", f".visible .func f() {{ {UNSUPPORTED} }}"),
                     module(f"st.u32 [out], 1; ret; {UNSUPPORTED}"),
                     module(f"setp.eq.u32 p, 1, 2; @p {UNSUPPORTED} st.u32 [out], 1;")):
            self.assertEqual(self.first_word(code), 1)
            self.assertEqual(self.first_word(link(self.device, code.encode())), 1)

    def test_faults_are_explained(self):
        for code, wanted in ((module("add.u32 x, x, y;"), "line 5: add.u32: 'y' is not declared"),
                             (module("add.u64 out, out, x;"), "too narrow"),
                             (module("bra away;"), "no label 'away'"),
                             (module("mov.u32 x, 1"), "line 6: expected ';'"),
                             (module("", ".global .u32 v; .global .u32 v;"), "'v' is defined twice"),
                             (module("", ".global .u32 v[1] = {1, 2};"), "too many"),
                             (module("call f;", ".extern .func f();"), "does not define: f"),
                             (module(".shared .b8 s[50000]; st.shared.u32 [s], 1;"), "too much shared data"),
                             (module("").replace("64\n", "32\n", 1), "address_size 64"),
                             (module("").replace("sm_80", "sm_120"), "sm_120")):
            self.assertIn(wanted, self.refusal(code))
        self.refusal(module("").replace("8.0", "9.9"), UNSUPPORTED_VERSION)

    def test_our_own_ptx_can_be_edited(self):
        ptx = our_ptx('extern "C" __global__ void test(int* out) { *out = 1234; }')
        self.assertEqual(self.first_word(ptx.replace(b"1234", b"4321", 1)), 4321)

    def test_our_ptx_says_which_variables_are_managed(self):
        ptx = our_ptx("""__managed__ int shown = 5; __device__ int hidden = 7;
            extern "C" __global__ void test(int* out) { *out = shown + hidden; }""")
        self.assertEqual(re.findall(rb"\.attribute\(\.managed\).* (\w+) =", ptx), [b"shown"])
        self.assertEqual(self.first_word(ptx.replace(b"= 5", b"= 6")), 13)

    def test_ptx_and_source_call_each_other(self):
        source = our_ptx("""struct Pair { float a; short b; };
            extern "C" __device__ float halve(float);
            extern "C" __device__ Pair mix(int* out, Pair p, signed char c) { *out = c; return {halve(p.a), p.b}; }
            """, "-rdc=true")
        ptx = module("""{ .param .b64 o; .param .align 4 .b8 given[8], got[8]; .param .b32 c; .reg .f32 f;
            st.param.b64 [o], out; st.param.f32 [given], 6.0; st.param.b16 [given+4], 9; st.param.b32 [c], -5;
            call (got), mix, (o, given, c); ld.param.f32 f, [got]; cvt.rni.s32.f32 x, f; st.u32 [out+4], x;
            ld.param.s16 x, [got+4]; st.u32 [out+8], x; }""", """
            .extern .func (.param .align 4 .b8 r[8]) mix(.param .b64 o, .param .align 4 .b8 p[8], .param .b32 c);
            .visible .func (.param .b32 r) halve(.param .b32 v) {
              .reg .f32 f; ld.param.f32 f, [v]; mul.f32 f, f, 0.5; st.param.f32 [r], f; }""")
        linked = load(self.device, link(self.device, source, ptx.encode()))
        self.assertEqual(words_from(self.device, linked, 3), [-5, 3, 9])

    def test_ptx_and_source_call_each_other_through_pointers(self):
        source = our_ptx("""struct Pair { float a; int b; };
            __device__ Pair swap(Pair p) { return {float(p.b), int(p.a)}; }
            extern "C" { __device__ Pair (*swapper)(Pair) = swap; }
            extern "C" __device__ int apply(float (*f)(float)) { return f(10); }
            """, "-rdc=true")
        ptx = module("""{ .param .b64 f; .param .b32 r; .param .align 4 .b8 given[8], got[8]; .reg .b64 p;
            mov.u64 p, halve; st.param.b64 [f], p; call (r), apply, (f); ld.param.b32 x, [r]; st.u32 [out], x;
            shape: .callprototype (.param .align 4 .b8 _[8]) _ (.param .align 4 .b8 _[8]);
            ld.global.u64 p, [swapper]; st.param.f32 [given], 6.0; st.param.b32 [given+4], 9;
            call (got), p, (given), shape; ld.param.b32 x, [got+4]; st.u32 [out+4], x; }""", """
            .extern .global .align 8 .u64 swapper;
            .extern .func (.param .b32 r) apply(.param .b64 f);
            .func (.param .b32 r) halve(.param .b32 v) {
              .reg .f32 f; ld.param.f32 f, [v]; mul.f32 f, f, 0.5; st.param.f32 [r], f; }""")
        linked = load(self.device, link(self.device, source, ptx.encode()))
        self.assertEqual(words_from(self.device, linked, 2), [5, 6])

    def test_a_fat_binary_may_be_compressed_and_must_hold_ptx(self):
        text = module("st.u32 [out], 8;").encode()
        # LZ4: the text and a space, a copy of four more, and the literals that must end a block.
        extra, last = divmod(len(text) + 1 - 15, 255)
        packed = b"\xf0" + b"\xff" * extra + bytes([last]) + text + b" \x01\x00\x80" + b"\n" * 8
        newer, cubin = (1, 120, 0, text.replace(b"sm_80", b"sm_120"), 0), (2, 80, 0, bytes(8), 0)
        whole = fat_binary(newer, cubin, (1, 80, 0x2000, packed, len(text) + 13))
        self.assertEqual(self.first_word(whole), 8)
        self.refusal(fat_binary((1, 80, 0x2000, packed[:-9], len(text) + 13)), INVALID_IMAGE)
        self.refusal(fat_binary((1, 80, 0x2000, packed, len(text))), INVALID_IMAGE)
        self.assertIn("no PTX", self.refusal(fat_binary(cubin), NO_BINARY))
        self.refusal(fat_binary((1, 80, 0x8000, packed, len(text))), INVALID_IMAGE)

    def test_a_fat_binary_gives_the_newest_ptx_that_the_device_runs(self):
        for targets, wanted in (("75 90 80 120", "90"), ("100a 75 86", "86"), ("90 90a", "90a"), ("75 100f", "75")):
            names = targets.split()
            code = fat_binary(*(ptx_entry(name, f"st.u32 [out], {i};") for i, name in enumerate(names)))
            self.assertEqual(names[self.first_word(code)], wanted)
            self.assertEqual(names[self.first_word(link(self.device, code, kind=FAT_BINARY_INPUT))], wanted)
        self.assertIn("sm_120", self.refusal(fat_binary(ptx_entry("120", "")), NO_BINARY))

    def test_nvjitlink_passes_over_ptx_that_is_tied_to_an_older_architecture(self):
        linker, state = C.CDLL(f"{LIBRARIES}/libnvJitLink.so"), C.c_void_p()
        code = fat_binary(*(ptx_entry(name, f"st.u32 [out], {4000 + i};")
                            for i, name in enumerate(("75", "80", "90a", "100f"))))
        options, size = (C.c_char_p * 1)(b"-arch=sm_120"), C.c_size_t()
        self.assertEqual(linker.nvJitLinkCreate(C.byref(state), 1, options), 0)
        self.assertEqual(linker.nvJitLinkAddData(state, JIT_LINK_FAT_BINARY, code, C.c_size_t(len(code)), b"unit"), 0)
        self.assertEqual(linker.nvJitLinkComplete(state) or linker.nvJitLinkGetLinkedCubinSize(state, C.byref(size)), 0)
        self.assertEqual(linker.nvJitLinkGetLinkedCubin(state, linked := C.create_string_buffer(size.value)), 0)
        script = """import sys; from drive import *
device = Device("nvrtc", LIBRARIES); print(words_from(device, load(device, sys.stdin.buffer.read()), 1))"""
        variables = {"GPURTC_PROFILE": "cuda:sm_120", "PYTHONPATH": str(Path(__file__).parent)}
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], input=linked.raw,
                                                 env=os.environ | variables), b"[4001]\n")

    def test_unsupported_ptx_in_a_fat_binary_gives_way_to_older_ptx_with_a_warning(self):
        newest = ptx_entry("90a", UNSUPPORTED)
        self.assertIn("wgmma", self.refusal(fat_binary(newest)))
        with tempfile.TemporaryFile("w+") as log:
            saved = os.dup(2)
            os.dup2(log.fileno(), 2)
            try:
                word = self.first_word(fat_binary(ptx_entry("80", "st.u32 [out], 8;"), newest))
            finally:
                os.dup2(saved, 2)
            log.seek(0)
            self.assertEqual(word, 8)
            self.assertRegex(log.read(), "PTX for sm_80 is used.*wgmma")


if __name__ == "__main__":
    unittest.main()
