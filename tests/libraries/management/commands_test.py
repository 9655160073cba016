"""nvidia-smi and its kin, read as scripts read them. The runtime of the same SDK is the oracle."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

from tests.libraries.management.clients import FAKE_DRIVER, MIB, PREFIX, in_process, runtime


def run(line, sdk="", check=True, **variables):
    name, *arguments = line.split()
    done = subprocess.run([PREFIX / (f"sdk-{sdk}" if sdk else "sdk") / "bin" / name, *arguments], text=True,
                          capture_output=True, env=os.environ | variables, timeout=60)
    if not check:
        return done
    assert (done.returncode, done.stderr) == (0, ""), f"{line}: {done.stderr}"
    return done.stdout


def device_of(sdk, profile=None):
    facts = in_process(profile, lambda: runtime(sdk).describe()).value
    return facts["name"], facts["uuid"], facts["address"], facts["total"]


class NvidiaSmiTest(unittest.TestCase):
    def test_list_table_and_query(self):
        name, uuid, address, total = device_of("cuda-13")
        self.assertEqual(run("nvidia-smi -L"), f"GPU 0: {name} (UUID: GPU-{uuid})\n")
        table = run("nvidia-smi")
        self.assertRegex(table,
                         rf"(?s)Driver Version: 580\S+ +CUDA Version: 13\.0 .*{name}.* 0MiB / +{total // MIB}MiB")
        self.assertEqual({len(line) for line in table.splitlines()[1:] if line}, {91})
        self.assertIn("CUDA Version        : 12.9\n", run("nvidia-smi --version", "cuda-12"))
        memory = run("nvidia-smi -q -d memory")
        self.assertRegex(memory, rf"GPU 0000{address}\n    FB Memory Usage\n        Total +: {total // MIB} MiB\n")
        self.assertNotIn("Product Name", memory)

    def test_fields(self):
        name, uuid, address, total = device_of("cuda-13", "cuda:sm_80")
        query = "nvidia-smi --query-gpu=index,gpu_name,compute_cap,memory.total,power.draw"
        self.assertEqual(run(f"{query} --format=csv", GPURTC_PROFILE="cuda:sm_80"),
                         "index, name, compute_cap, memory.total [MiB], power.draw [W]\n"
                         f"0, {name}, 8.0, {total // MIB} MiB, [N/A]\n")
        for choice in ("-i 0", f"--id=GPU-{uuid}", f"-i 0000{address}"):
            self.assertEqual(run(f"{query} {choice} --format csv,noheader,nounits", GPURTC_PROFILE="cuda:sm_80"),
                             f"0, {name}, 8.0, {total // MIB}, [N/A]\n")
        self.assertEqual(run("nvidia-smi --query-compute-apps=pid,name,used_memory --format=csv"),
                         "pid, process_name, used_gpu_memory [MiB]\n")

    def test_errors_name_their_cause_and_have_the_real_statuses(self):
        for arguments, status, cause in [("--foo", 255, "--foo"), ("topo -m", 255, "topo"), ("-i 9", 6, "'9'"),
                                         ("--query-gpu=bad", 2, "bad"), ("--query-gpu=,", 2, "--query-gpu"),
                                         ("--query-gpu=name --format=xml", 2, "xml"), ("-i", 2, "-i")]:
            done = run(f"nvidia-smi {arguments}", check=False)
            self.assertEqual((done.returncode, done.stdout), (status, ""), arguments)
            self.assertIn(cause, done.stderr)
        self.assertEqual(run("nvidia-smi", check=False, GPURTC_PROFILE="absent").returncode, 9)

    def test_on_real_cards_nvidias_own_runs_if_there_is_one(self):
        folder = Path(tempfile.mkdtemp(dir=os.environ.get("TEST_TMPDIR")))
        variables = {"GPURTC_PROFILE": "gpu", "GPURTC_NVIDIA_DRIVER": FAKE_DRIVER, "FAKE_CARDS": "2",
                     "PATH": f"{PREFIX}/sdk/bin:{folder}", "LD_LIBRARY_PATH": f"{PREFIX}/sdk/lib:/other"}
        self.assertEqual(run("nvidia-smi --query-gpu=name,pci.bus_id --format=noheader -i 1,0", **variables),
                         "Fake card 1, 00000002:3B:07.0\nFake card 0, 00000002:3B:06.0\n")
        (folder / "nvidia-smi").write_text('#!/bin/sh\necho "real $* $LD_LIBRARY_PATH"')
        (folder / "nvidia-smi").chmod(0o755)
        self.assertEqual(run("nvidia-smi topo -m", **variables), "real topo -m /other\n")
        self.assertIn("GPU 0: NVIDIA", run("nvidia-smi -L", **variables | {"GPURTC_PROFILE": "cuda"}))


class OtherVendorsTest(unittest.TestCase):
    def test_ppu_smi(self):
        name, uuid, address, total = device_of("hggc-v3")
        self.assertEqual(run("ppu-smi -L"), f"PPU 0: {name} (UUID: GPU-{uuid})\n")
        self.assertRegex(run("ppu-smi"), rf"\| 0 +{name} +N/A +\| 0000{address} .*\n.*\| 0MiB / {total // MIB}MiB ")
        self.assertEqual(run("ppu-smi --query-ppu=index,utilization.ppu --format=csv,noheader"), "0, [N/A]\n")
        self.assertNotEqual(run("ppu-smi --query-gpu=index", check=False).returncode, 0)

    def test_mthreads_gmi(self):
        name, uuid, address, total = device_of("musa-5")
        self.assertEqual(run("mthreads-gmi -L"), f"GPU 0 : {name} (UUID : {uuid})\n")
        self.assertRegex(run("mthreads-gmi"), rf"\n0 +{name} +\|0000{address} .* 0MiB\({total // MIB}MiB\)")
        self.assertRegex(run("mthreads-gmi -q -i 0"), rf"Product Name +: {name}\n")
        [gpu] = json.loads(run("mthreads-gmi -q --json"))["GPU"]
        self.assertEqual((gpu["GPU UUID"], gpu["FB Memory Usage"]["Total"]), (uuid, f"{total // MIB}MiB"))

    def test_hy_smi_and_rocm_smi(self):
        name, _, address, total = device_of("dtk-26.04")
        self.assertRegex(run("hy-smi"), r"\nHCU +Temp .*\n0 +N/A .* 0% .* Normal\n")
        self.assertIn(f"HCU[0]\t\t: vram Total Memory (MiB): {total // MIB}\n", run("rocm-smi --showmeminfo vram"))
        self.assertEqual(json.loads(run("hy-smi --showproductname --json"))["card0"]["Card Series"], name)
        text = run("rocm-smi --showmeminfo vram --showbus --showdriverversion --json", "rocm-6")
        self.assertEqual(json.loads(text), {
            "card0": {"VRAM Total Memory (B)": str(total), "VRAM Total Used Memory (B)": "0", "PCI Bus": address},
            "system": {"Driver version": "6.10.5"}})
        self.assertEqual(run("rocm-smi -d 0 --showbus --csv", "rocm-7"), f"device,PCI Bus\ncard0,{address}\n")
        self.assertFalse((PREFIX / "sdk-rocm-7/bin/hy-smi").exists())

    def test_rocminfo_and_the_lists_of_architectures(self):
        for profile, architecture, lanes in [("rocm:gfx1100", "gfx1100", 32), ("dcu:gfx928", "gfx928", 64),
                                             ("cuda", "gfx906", 32)]:
            text = run("rocminfo", GPURTC_PROFILE=profile)
            self.assertEqual(re.findall(r"(?m)^ +Name: +(gfx\w+)", text), [architecture])
            self.assertEqual(re.findall(r"Device Type: +(\w+)|Wavefront Size: +(\d+)", text),
                             [("CPU", ""), ("GPU", ""), ("", str(lanes))])
            for line in ("rocm_agent_enumerator -t GPU", "amdgpu-arch"):
                self.assertEqual(run(line, GPURTC_PROFILE=profile), architecture + "\n")


class EveryReportTest(unittest.TestCase):
    def test_each_option_that_shows_one_works(self):
        def load(path):
            file = yaml.load((PREFIX / "share/gpurtc/mappings/apis" / path).read_text(), yaml.BaseLoader)
            return (load(file["extends"]) if "extends" in file else {}) | file.get("options", {})

        for command, sdk, path in [("nvidia-smi", "", "cuda/nvidia_smi"), ("ppu-smi", "", "hggc/ppu_smi"),
                                   ("mthreads-gmi", "", "musa/mthreads_gmi"), ("hy-smi", "", "dtk/hy_smi"),
                                   ("rocm-smi", "rocm-7", "hip/rocm_smi_command"),
                                   ("amdgpu-arch", "", "hip/architecture_list")]:
            options = {names.split()[0]: row for names, row in load(path + ".yaml").items()}
            for line in ["", "--help", *(name for name, row in options.items() if set(row) == {"shows"})]:
                self.assertRegex(run(f"{command} {line}", sdk), r"\A[^$]+\n\Z")
