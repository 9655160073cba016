"""Times gpurtc beside other ways of running kernels on a CPU. docs/performance.md gives the method."""
import argparse
import contextlib
import fnmatch
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import contenders
import fft_bench
from chart import chart
from contenders import Failure, Process

SUITE = ["vector_add", "sgemm", "tree_reduction", "shuffle_reduction", "block_scan", "stencil", "transpose",
         "histogram", "nbody", "black_scholes", "mandelbrot", "softmax", "layer_norm", "spmv"]
COMPUTE_BOUND = ["sgemm", "nbody", "mandelbrot"]
ORDERS = [256, 512, 1024, 2048, 4096]  # Of square matrices.
SUMMARIES = {"geometric mean": statistics.geometric_mean, "median": statistics.median, "least": min}
REST_SECONDS = 0.005  # For the last contender's threads to stop spinning.


class Bench:
    def __init__(self, args):
        self.args, self.failed, self.results = args, False, {}
        self.gpurtc = contenders.gpurtc(args.runners, args.prefix)
        self.peers = {}
        makers = {"PoCL": lambda: contenders.opencl("PoCL", args.runners, args.pocl),
                  "Intel": lambda: contenders.opencl("Intel", args.runners, args.intel),
                  "OpenMP": lambda: contenders.openmp(args.runners),
                  "NVRTC": lambda: contenders.nvrtc(args.runners)}
        for name, make in makers.items():
            if name.lower() in args.peers:
                try:
                    with Process(make()) as process:
                        print(f"{name}: {process.ask('describe')}")
                        self.peers[name] = process.contender
                except Failure as why:
                    print(f"{name}: left out: {why}")

    def against(self, *names):
        return [self.gpurtc] + [self.peers[name] for name in names if name in self.peers]

    def kernels(self, names):
        return [name for name in names if any(fnmatch.fnmatch(name, f"*{p}*") for p in self.args.kernel or [""])]

    def interleave(self, field, label, measure, prepare=lambda process: None):
        """Each contender's median of `measure`, taken in turns. A contender that fails is named and dropped."""
        with contextlib.ExitStack() as stack:
            samples = {stack.enter_context(Process(contender)): [] for contender in field}
            for step in [prepare] + [measure] * self.args.rounds:
                for process in list(samples):
                    time.sleep(REST_SECONDS)
                    try:
                        samples[process].append(step(process))
                    except Failure as why:
                        print(f"{'FAILED' if process.contender.ours else 'left out'}: "
                              f"{process.contender.name} on {label}: {why}")
                        self.failed |= process.contender.ours
                        del samples[process]
            return {process.contender.name: statistics.median(values[1:]) for process, values in samples.items()}

    def time_kernels(self, field, names):
        for name in self.kernels(names):
            yield name, self.interleave(field, name, Process.time, lambda p: p.load(name))

    def table(self, title, field, rows, unit="ms", scale=1e3, summarise=False):
        """Prints, as Markdown, each contender's figure, then the others' as multiples of the first's."""
        first, *others = names = [contender.name for contender in field]
        ratios = {name: [] for name in others}

        def line(label, cells):
            columns = [cell.rjust(width) for cell, width in zip(cells, widths)]
            print("|", " | ".join([label.ljust(24)] + columns), "|", flush=True)

        headings = names + [f"{name}/{first}" for name in others]
        widths = [max(len(heading), 7) for heading in headings]
        print()
        line(f"{title} ({unit})", headings)
        line("-" * 24, ["-" * (width - 1) + ":" for width in widths])
        for label, figures in rows:
            self.results.setdefault(title, {})[label] = figures
            cells = [f"{figures[name] * scale:.2f}" if name in figures else "-" for name in names]
            for name in others:
                if first in figures and name in figures:
                    ratios[name].append(figures[name] / figures[first])
                    cells.append(f"{ratios[name][-1]:.2f}x")
                else:
                    cells.append("-")
            line(label, cells)
        for label, summary in SUMMARIES.items() if summarise else ():
            line(label, [""] * len(names) + [f"{summary(r):.2f}x" if r else "-" for r in ratios.values()])

    def section_kernels(self):
        field = self.against("PoCL", "Intel", "OpenMP")
        self.table("Kernels", field, self.time_kernels(field, SUITE), summarise=True)

    def section_lanes(self):
        field = [self.gpurtc.variant("dcu", GPURTC_PROFILE="dcu"), self.gpurtc.variant("cuda")]
        self.table("64 and 32 lanes", field, self.time_kernels(field, SUITE), summarise=True)

    def section_threads(self):
        field = [self.gpurtc.variant("two", GPURTC_THREADS="2"), self.gpurtc.variant("one", GPURTC_THREADS="1")]
        self.table("Threads", field, self.time_kernels(field, COMPUTE_BOUND), summarise=True)
        if openmp := self.peers.get("OpenMP"):
            field = [openmp.variant("two", OMP_NUM_THREADS="2"), openmp.variant("one", OMP_NUM_THREADS="1")]
            self.table("OpenMP's threads", field, self.time_kernels(field, COMPUTE_BOUND), summarise=True)

    def section_grid(self):
        sizes = {"1x": "count", "10x": "count.tenfold"}
        field = [self.gpurtc.variant(name) for name in sizes]
        for title, measure, unit, scale in (("Time by grid", Process.time, "ms", 1e3),
                                            ("Memory by grid", Process.peak_memory, "MB", 1e-6)):
            figures = self.interleave(field, "count", measure, lambda p: p.load(sizes[p.contender.name]))
            self.table(title, field, [("count", figures)], unit, scale)

    def section_launch(self):
        field = self.against("PoCL", "Intel")
        figures = self.interleave(field, "empty", lambda p: float(p.ask("latency 5000")), lambda p: p.load("empty"))
        self.table("Launch and wait", field, [("empty kernel", figures)], "us", 1e6)

    def section_compile(self):
        field = self.against("NVRTC")
        rows = ((name, self.interleave(field, name, lambda p: p.compile(name), lambda p: p.compile(name)))
                for name in self.kernels(["saxpy"] + SUITE))
        self.table("Source to binary", field, rows, summarise=True)

    def section_first(self):
        def in_new_process(process):
            with Process(process.contender) as fresh:
                fresh.load("saxpy")
                return time.perf_counter() - fresh.started

        def again(process):
            return process.load("saxpy")

        field = self.against("PoCL", "Intel")
        self.table("Source to result", field, [
            ("saxpy", self.interleave(field, "saxpy", again, again)),
            ("saxpy, in a new process", self.interleave(field, "saxpy", in_new_process))])

    def section_cache(self):
        def until_launch(name):
            return lambda process: process.load(name) - float(process.ask("latency 1"))

        field = [replace(self.gpurtc, name="hit", cached=True), self.gpurtc.variant("off")]
        self.table("Cache", field, ((name, self.interleave(field, name, until_launch(name), until_launch(name)))
                                    for name in self.kernels(["saxpy", "sgemm", "softmax"])))

    def section_memory(self):
        for field, label, prepare in ((self.against("PoCL", "Intel"), "compile and run saxpy", Process.load),
                                      (self.against("NVRTC"), "compile saxpy", Process.compile)):
            figures = self.interleave(field, label, Process.peak_memory, lambda p: prepare(p, "saxpy"))
            self.table("Peak memory", field, [(label, figures)], "MB", 1e-6)

    def section_check(self):
        field = [self.gpurtc.variant("plain"), self.gpurtc.variant("checked", GPURTC_CHECK="all")]
        memory = []

        def time_and_note_memory(name):
            peaks = {contender.name: [] for contender in field}
            buffers = 0.0

            def in_new_process(process):
                nonlocal buffers
                with Process(process.contender) as fresh:
                    fresh.load(name)
                    seconds = fresh.time()
                    peaks[fresh.contender.name].append(fresh.peak_memory())
                    buffers = float(fresh.ask("buffers"))
                    return seconds

            figures = self.interleave(field, name, in_new_process)
            if len(figures) == len(field):
                # Now and then a process peaks a megabyte higher, checked or not.
                added = max(min(peaks["checked"]) - min(peaks["plain"]), 0)
                memory.append((name, {"plain": buffers, "checked": buffers + added}))
            return name, figures

        self.table("Checking", field, map(time_and_note_memory, self.kernels(SUITE)), summarise=True)
        self.table("Device memory", field, memory, "MB", 1e-6, summarise=True)

    def section_blas(self):
        ours = replace(self.gpurtc, program=self.args.runners / "blas_runner")
        # By default its threads would spin through the next contender's turn.
        openblas = replace(ours.variant("OpenBLAS", USE_OPENBLAS="1", OPENBLAS_THREAD_TIMEOUT="22"), ours=False)

        def measure(field, types, n, calls=1):
            return self.interleave(field, f"gemm {n}", lambda p: float(p.ask(f"time {calls}")),
                                   lambda p: p.ask(f"load {types[field.index(p.contender)]} {n}"))

        field = [ours, openblas]
        self.table("BLAS", field, ((f"{kind}gemm {n}", measure(field, kind * 2, n)) for kind in "sd" for n in ORDERS),
                   summarise=True)
        self.table("Tiny BLAS call", field, [("sgemm 4, and a wait", measure(field, "ss", 4)),
                                             ("sgemm 4, in a row", measure(field, "ss", 4, calls=1000))], "us", 1e6)
        field = [ours.variant(name) for name in ("float", "half", "bfloat16")]
        self.table("Narrow types", field, ((f"gemm {n}", measure(field, "shb", n)) for n in ORDERS), summarise=True)

    def section_fft(self):
        fft_bench.run(self.args.prefix)

    def section_diff(self):
        command = self.args.prefix / "bin/gpurtc"
        # The runner takes this for one folder, and the command would add to it.
        runner = ["env", f"LD_LIBRARY_PATH={self.args.prefix / 'sdk/lib'}", self.gpurtc.program]
        profiles = ["cuda", "dcu"]
        starts = {"plain": [[command, "run", "--profile", profile] for profile in profiles],
                  "diff": [[command, "diff", "--profiles", ",".join(profiles)]]}

        def cpu_seconds(start: list, name: str) -> float:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            ended = subprocess.run([*start, "--", *runner], capture_output=True, text=True,
                                   input=f"load {name} {contenders.KERNELS / name}.cu\nlatency 10\n")
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            if ended.returncode != 0 or re.search("^error", ended.stdout, re.M):
                print(f"FAILED: {start[1]} on {name}: {ended.stdout}{ended.stderr}")
                self.failed = True
            return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

        def measure(name: str) -> tuple[str, dict[str, float]]:
            # The first round fills the compile cache.
            rounds = [{way: sum(cpu_seconds(start, name) for start in runs) for way, runs in starts.items()}
                      for _ in range(self.args.rounds + 1)][1:]
            return name, {way: statistics.median(each[way] for each in rounds) for way in starts}

        field = [self.gpurtc.variant(way) for way in starts]
        self.table("CPU time under diff", field, map(measure, self.kernels(SUITE)), summarise=True)


SECTIONS = [name.removeprefix("section_") for name in vars(Bench) if name.startswith("section_")]


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("kernel", nargs="*", help=f"only kernels whose names contain one of these: {', '.join(SUITE)}")
    add("--section", action="append", choices=SECTIONS, help="default: all, or just kernels if some are named")
    add("--peers", default="pocl,intel,openmp,nvrtc", type=lambda text: text.lower().split(","),
        help="default: %(default)s")
    add("--rounds", type=int, default=5, help="turns that each contender takes (default: %(default)s)")
    add("--json", type=Path, metavar="FILE", help="also write the figures here, in seconds and bytes")
    add("--chart", type=Path, metavar="FILE", help="also draw the kernels' figures here, as SVG")
    for folder in ("prefix", "runners", "pocl", "intel"):
        add(f"--{folder}", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"CPU: {model[1] if model else 'unknown'}, {len(os.sched_getaffinity(0))} available")
    bench = Bench(args)
    if not bench.kernels(SUITE + ["saxpy"]):
        parser.error(f"no kernel matches; the choices are {', '.join(SUITE)}")
    for section in args.section or (["kernels"] if args.kernel else SECTIONS):
        getattr(bench, f"section_{section}")()
    if args.json:
        args.json.write_text(json.dumps(bench.results, indent=1) + "\n")
    if args.chart and any(bench.results.get("Kernels", {}).values()):
        args.chart.write_text(chart(bench.results["Kernels"]))
    return 1 if bench.failed else 0


if __name__ == "__main__":
    sys.exit(main())
