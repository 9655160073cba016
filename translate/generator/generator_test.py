"""The generator, on tiny descriptions."""
import tempfile
import unittest
from pathlib import Path

from translate.generator.document import MappingError
from translate.generator.main import generate

UNIFIED = """--- !documented
format: 1
name: gpurtc
api: gpurtc
profile: cuda
files: [libgpurtc.so]
header: {name: gpurtc.h, guards: [GPURTC_H_]}
errors:
  any: {success: [0, fine], internal: [1, broken]}
  device: {not_ready: [2, busy]}
enums:
  gpurtcDeviceAttribute: {prefix: GPURTC_DEVICE_, values: {ZERO: 1, LANES: 2}}
private_enums:
  gpurtcCaptureMode: {prefix: GPURTC_MODE_, decodes_to: driver::Mode, values: {LOCAL: 0, THREAD_LOCAL: 1}}
private_structs:
  gpurtcPoint: {fields: [int x, int y]}
  gpurtcLine: {in_arrays: true, fields: [gpurtcPoint from, gpurtcPoint to]}
functions:
  gpurtcAlloc(void** address, size_t size): {needs: context, not_null: [address]}
  Wait(gpurtcStream stream, int flags): {needs: driver}
  Draw(const gpurtcLine* line): {needs: driver}
"""
BASE = """--- !documented
format: 1
name: aa
api: aa
profile: cuda
files: [libaa.so]
header: {name: aa.h, guards: [AA_H]}
result:
  type: AAresult
  covers: [device]
  success: AA_SUCCESS
  prefix: AA_ERROR_
  codes: {NOT_READY: [600, not_ready], UNKNOWN: [999, internal]}
functions:
  aaAlloc_v2(AAptr* address, size_t size): Alloc
  aaWait(AAstream stream = 0): Wait(stream, 0)
"""
DERIVED = """format: 1
extends: !assumed [aa/aa.yaml]
rename: !seen {^aa: bb, ^AA: BB}
name: bb
api: bb
files: !seen [libbb.so]
"""
SDKS = """--- !documented
format: 1
unified: unified/unified.yaml
sdks:
  aa-1: {api: aa, folder: aa, libraries: [aa/aa.yaml]}
  bb-1: {api: bb, folder: bb, libraries: [bb/bb.yaml]}
"""


def generated(base: str = BASE, derived: str = DERIVED) -> dict[str, str]:
    files = {
        "sdks.yaml": SDKS,
        "unified/unified.yaml": UNIFIED,
        "aa/aa.yaml": base,
        "aa/helpers.h": "// About this file.\n\n#define aaFlush() aaWait(0)\n",
        "bb/bb.yaml": derived,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text)
        return generate(Path(folder, "sdks.yaml"))


class OutputTest(unittest.TestCase):
    def test_a_function_is_declared_and_forwards_with_casts(self):
        files = generated()
        self.assertIn("AAresult aaAlloc_v2(AAptr* address, size_t size);\n#define aaAlloc aaAlloc_v2\n",
                      files["sdk/include/aa.h"])
        self.assertIn("aaWait(AAstream stream GPURTC_DEFAULT_ARGUMENT(0));", files["sdk/include/aa.h"])
        self.assertIn("return (AAresult)gpurtcForwardAlloc(&site, (void**)address, size);", files["generated/aa.c"])
        self.assertIn("global: aaWait;", files["generated/aa.lds"])

    def test_the_core_checks_before_it_calls(self):
        self.assertRegex(generated()["generated/entry_points.cc"],
                         r"(?s)RequireContext.*address == nullptr.*calls::Alloc\(call, address, size\)")

    def test_only_public_calls_reach_the_unified_header(self):
        header = generated()["include/gpurtc.h"]
        self.assertIn("gpurtcError gpurtcAlloc(", header)
        self.assertIn("GPURTC_ERROR_NOT_READY = 2 /* busy */", header)
        self.assertNotIn("Wait", header)

    def test_a_derived_api_renames_overrides_and_removes(self):
        header = generated(derived=DERIVED + "result: !seen {codes: {UNKNOWN: [998, internal]}}\n"
                           "functions: !seen {bbWait: ~}\n")["sdk/include/bb.h"]
        self.assertIn("BBresult bbAlloc_v2(BBptr* address", header)
        self.assertIn("BB_ERROR_NOT_READY = 600,", header)
        self.assertIn("BB_ERROR_UNKNOWN = 998", header)
        self.assertNotIn("Wait", header)

    def test_entry_points_without_a_function_refuse(self):
        shim = generated(BASE + "per_thread: {macro: AA_PER_THREAD}\n"
                         "entry_points: {aaAlloc: {plain: 2000, _v2: 3020}}\n")["generated/aa.c"]
        self.assertRegex(shim, r'aaAlloc\(void\) {\n.*"aaAlloc".*\n.*gpurtcForwardRefuse')
        self.assertIn('{"aaAlloc", 3020, 0, (void*)aaAlloc_v2},', shim)
        self.assertIn('"aaWait_ptsz", 1, NULL}', shim)

    def test_attributes_are_translated_and_structs_are_tabulated(self):
        shim = generated(BASE + "enums: {AAattr: {names_attributes: true, values: {AA_WARP: [10, lanes], AA_X: 11}}}\n"
                         "structs: {AAprop: {fields: [int pad, int warp = lanes]}}\n")["generated/aa.c"]
        self.assertIn("case AA_WARP: return GPURTC_DEVICE_LANES;", shim)
        self.assertIn("case AA_X: return GPURTC_DEVICE_ZERO;", shim)
        self.assertIn("{offsetof(AAprop, warp), sizeof(((AAprop*)0)->warp), GPURTC_DEVICE_LANES, 0},", shim)

    def test_a_type_that_names_a_struct_follows_it(self) -> None:
        header = generated(BASE + "types: {AAbox_v1: AAbox, AAhandle: struct AAbox*, AAbox: struct AAbox}\n"
                           "structs: {AAbox: {fields: [AAhandle next]}}\n")["sdk/include/aa.h"]
        self.assertRegex(header, r"(?s)AAbox\* AAhandle;.*struct AAbox {.*typedef AAbox AAbox_v1;")
        self.assertEqual(header.count("typedef struct AAbox AAbox;"), 1)

    def test_names_that_a_renaming_makes_equal_are_merged(self) -> None:
        files = generated(BASE + "enums: {AAmode: {values: {AA_X: 1}}, BBmode: {values: {BB_Y: 2}}}\n")
        self.assertIn("BB_X = 1,\n  BB_Y = 2", files["sdk/include/bb.h"])

    def test_a_header_fragment_is_appended_and_renamed(self) -> None:
        header = generated(BASE.replace("[AA_H]", "[AA_H], appendix: {helpers: aa/helpers.h}"))["sdk/include/bb.h"]
        self.assertIn("#define bbFlush() bbWait(0)", header)
        self.assertNotIn("About this file", header)

    def test_mirrored_values_and_fields_are_asserted(self) -> None:
        shim = generated(BASE + """macros: {AA_OWN: [1, GPURTC_MODE_THREAD_LOCAL]}
enums:
  AAmode: {mirrors: gpurtcCaptureMode, prefix: aa, values: {IsThreadLocal: 1, Plain: [0, GPURTC_MODE_LOCAL]}}
structs:
  AAline: {mirrors: {gpurtcLine: {from: start, to.x: right, to.y: []}}, fields: [AApoint start, int right]}
""")["generated/bb.c"]
        for assertion in ["(intptr_t)BB_OWN == GPURTC_MODE_THREAD_LOCAL",
                          "(int)bbIsThreadLocal == (int)GPURTC_MODE_THREAD_LOCAL",
                          "(int)bbPlain == (int)GPURTC_MODE_LOCAL",
                          "offsetof(BBline, right) == offsetof(gpurtcLine, to.x)",
                          "sizeof(((BBline*)0)->start) == sizeof(((gpurtcLine*)0)->from)",
                          "sizeof(BBline) == sizeof(gpurtcLine)"]:
            self.assertIn(f"_Static_assert({assertion},", shim)

    def test_a_private_enum_converts_to_the_drivers(self) -> None:
        header = generated()["generated/calls.h"]
        self.assertIn("case GPURTC_MODE_THREAD_LOCAL: return driver::Mode::kThreadLocal;", header)
        self.assertIn("case driver::Mode::kLocal: return GPURTC_MODE_LOCAL;", header)
        self.assertIn('"Capture mode %d is unknown."', header)


class RefusalTest(unittest.TestCase):
    def test_what_reaches_the_core_unchanged_must_be_checked(self) -> None:
        for extra, message in [
            ("enums: {AAmode: {mirrors: gpurtcCaptureMode, values: {AA_ODD: 2}}}", "no counterpart of 'AA_ODD'"),
            ("macros: {AA_OWN: [1, GPURTC_MODE_ODD]}", "'GPURTC_MODE_ODD' is not one of"),
            ("structs: {AAline: {mirrors: {gpurtcLine: {from: a, to.x: b}}, fields: [int b]}}",
             "no field stands for: to.y"),
            ("  aaDraw(const AAline* line): Draw\nstructs: {AAline: {fields: [int b]}}",
             "aaDraw passes AAline as gpurtcLine, so it needs 'mirrors'"),
        ]:
            with self.subTest(extra), self.assertRaisesRegex(MappingError, rf"aa\.yaml:1[78]: .*{message}"):
                generated(BASE + extra)

    def test_each_fault_is_named_with_its_file_and_line(self):
        for old, new, message in [
            ("files:", "flies:", r"aa\.yaml:6: unknown key 'flies'; the keys are: .*files"),
            ("guards:", "guard:", r"aa\.yaml:7: unknown key 'guard'"),
            ("[600, not_ready]", "600", r"aa\.yaml:13: no code stands for: not_ready"),
            ("not_ready]", "unready]", r"aa\.yaml:13: 'unready' is not one of: .*not_ready"),
            ("[600, not_ready]", "[600, not_ready, internal]", r"aa\.yaml:13: 'internal' has a code already"),
            ("600", "six", r"aa\.yaml:13: expected a number"),
            (": Alloc", ": Allocate", r"aa\.yaml:15: 'Allocate' is not one of: Alloc, Wait, Draw"),
            ("Wait(stream, 0)", "Wait(stream)", r"aa\.yaml:16: Wait takes 2 arguments, not 1"),
            ("size_t size", "size_t", r"aa\.yaml:15: 'size_t' is not a type and a name"),
            ("api: aa", "name: aa", r"aa\.yaml:4: 'name' appears twice"),
            ("format: 1", "format: 2", r"aa\.yaml:2: only format 1"),
            ("--- !documented", "---", r"aa\.yaml:6: mark this value as one of: !documented"),
            ("!documented", "!guessed", r"aa\.yaml:1: '!guessed' is not one of"),
            ("api: aa", "api: aa\nextends: [aa/aa.yaml]", r"aa\.yaml:5: 'aa/aa.yaml' extends itself"),
            ("[AA_H]}", "[AA_H}", r"(?s)aa\.yaml: .*line 7"),
        ]:
            with self.subTest(new), self.assertRaisesRegex(MappingError, message):
                generated(BASE.replace(old, new))

    def test_only_what_is_inherited_can_be_removed(self):
        with self.assertRaisesRegex(MappingError, r"bb\.yaml:7: there is no 'aaWait' to remove"):
            generated(derived=DERIVED + "functions: !seen {aaWait: ~}\n")
