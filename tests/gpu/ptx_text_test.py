#!/usr/bin/env python3
"""The text from nvrtcGetPTX, which the profile gpu runs too, avoids what goes wrong on NVIDIA's driver."""
import os
import re
import subprocess
import sys
import unittest

sys.path.insert(0, "tests/support")
from processes import build, kernel  # noqa: E402

os.environ.pop("GPURTC_DATA_DIR", None)


def ptx_of(source):
    return build("nvrtc", source, "compute_90").decode()


def random_ptx(seed):
    ptx = ptx_of(subprocess.check_output(["tests/gpu/print_kernels", str(seed), "1"], text=True))
    assert "brx.idx" not in ptx, "flow_graph does not follow jump tables"
    return ptx


def flow_graph(ptx):
    """Returns a kernel's instructions and labels, and for the index of each, those that may run just before it."""
    lines = re.findall(r"^\s*(\$\w+:|[@a-z{].*;)", ptx, re.M)
    graph = {index: set() for index in range(len(lines))}
    for index, line in enumerate(lines):
        if jump := re.search(r"\bbra\S*\s+(\$\w+)", line):
            graph[lines.index(jump[1] + ":")].add(index)
        if index + 1 in graph and not re.match(r"bra|ret|exit|trap", line):
            graph[index + 1].add(index)
    return lines, graph


def is_reducible(ptx):
    """Whether dropping self-loops, and merging nodes into their only predecessors, leaves one node."""
    _, graph = flow_graph(ptx)
    while single := [node for node, sources in graph.items() if node != 0 and len(sources - {node}) == 1]:
        merged = single[0]
        (into,) = graph.pop(merged) - {merged}
        graph = {node: {into if source == merged else source for source in sources} for node, sources in graph.items()}
    return len(graph) == 1


def read_before_written(ptx):
    """The registers that some path from the entry reads before it writes them."""
    lines, graph = flow_graph(ptx)
    register = re.compile(r"%(?:p|r|rs|rd)\d+")
    results = [re.match(r"[a-z]\S*\s+(%\S+|\{.*?\}),|", line) for line in lines]
    writes = [set(register.findall(result[1] or "")) for result in results]
    live = [set(register.findall(line[result.end():])) for line, result in zip(lines, results)]
    waiting = list(graph)
    while waiting:
        index = waiting.pop()
        for source in graph[index]:
            if more := live[index] - writes[source] - live[source]:
                live[source] |= more
                waiting.append(source)
    return live[0]


class ControlFlowTest(unittest.TestCase):
    def test_the_check_finds_a_cycle_with_two_entries(self):
        cycle = "add;\n$L__BB0_1:\n add;\n$L__BB0_2:\n @%p2 bra $L__BB0_1;\n ret;"
        self.assertTrue(is_reducible(cycle))
        self.assertFalse(is_reducible("@%p1 bra $L__BB0_2;\n" + cycle))

    def test_no_cycle_has_two_entries(self):
        """ptxas 13.0 miscompiles these seeds if their cycles stay as the source has them."""
        for seed in (128, 434, 560, 645, 944, 1215, 1960):
            self.assertTrue(is_reducible(random_ptx(seed)), seed)

    def test_code_generation_makes_no_such_cycle_again(self):
        self.assertTrue(is_reducible(random_ptx(2564)))

    def test_the_check_finds_a_register_that_one_path_does_not_write(self):
        ptx = "mov.pred %p1, 0;\n@%p1 bra $L__BB0_1;\nmov.b32 %r1, 1;\n$L__BB0_1:\nadd.s32 %r2, %r1, 1;"
        self.assertEqual(read_before_written(ptx), {"%r1"})

    def test_every_register_is_written_before_it_is_read(self):
        """ptxas 13.0 miscompiles these seeds otherwise."""
        for seed in (3734, 9097):
            self.assertEqual(read_before_written(random_ptx(seed)), set(), seed)


class InstructionTest(unittest.TestCase):
    def test_a_named_barrier_counts_votes_only_if_they_are_used(self):
        for wait in ('asm volatile("bar.sync 1, 64;");', "__barrier_sync_count(1, 64);"):
            ptx = ptx_of(kernel('if (threadIdx.x < 32) asm volatile("bar.arrive 1, 64;"); else ' + wait))
            self.assertEqual(sorted(re.findall(r"barrier\.(arrive|sync|red)", ptx)), ["arrive", "sync"])
        counted = kernel('asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; bar.red.popc.u32 %0, 1, 64, p; }"'
                         ': "+r"(*out));')
        self.assertIn("barrier.red.popc", ptx_of(counted))

    def test_no_narrow_store_reads_a_wide_register(self):
        ptx = ptx_of(kernel("*out = __double_as_longlong(((double*)out)[1] * 3);"))
        self.assertRegex(ptx, r"st\.global\.[bu]32")
        self.assertNotRegex(ptx, r"st\.global\.[bu]32[^;]*, %rd\d+;")


if __name__ == "__main__":
    unittest.main()
