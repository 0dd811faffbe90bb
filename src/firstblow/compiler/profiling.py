"""Finds which way each branch of the rules usually goes, so that LLVM can lay the usual way out straight.

This changes the code's speed and never its results. llvmlite has no profiler, so the counting is our own.
"""

import itertools
import re
from collections.abc import Callable

import llvmlite.binding as llvm

from firstblow.compiler.machine import MachineCode, target_machine

Rehearsal = Callable[[MachineCode], None]

_BRANCH = re.compile(r"^  br i1 (?P<condition>.+?), label (?!.*!prof).*$", re.MULTILINE)
_COUNTER = """
@times = global [{ways} x i64] zeroinitializer

define internal void @count(i64 %first, i1 %taken) {{
  %way = select i1 %taken, i64 0, i64 1
  %at = add i64 %first, %way
  %tally = getelementptr i64, ptr @times, i64 %at
  %before = load i64, ptr %tally
  %after = add i64 %before, 1
  store i64 %after, ptr %tally
  ret void
}}
"""


def _times_taken(source: str, rehearse: Rehearsal) -> list[int]:
    """For each branch in turn: how often its condition held, then how often it did not."""
    first = itertools.count(0, 2)
    counting, branches = _BRANCH.subn(
        lambda branch: f"  call void @count(i64 {next(first)}, i1 {branch['condition']})\n{branch[0]}", source
    )
    whole = llvm.parse_assembly(counting + _COUNTER.format(ways=2 * branches))
    code = MachineCode(target_machine(effort=0).emit_object(whole))
    rehearse(code)
    return code.words("times", 2 * branches)


def with_branch_weights(source: str, rehearse: Rehearsal) -> str:
    """LLVM's text of a module, with a weight on each way of every branch that the rehearsal came to."""
    times = iter(_times_taken(source, rehearse))

    def weigh(branch: re.Match[str]) -> str:
        held, failed = next(times), next(times)
        weights = f', !prof !{{!"branch_weights", i32 {held + 1}, i32 {failed + 1}}}'
        return branch[0] + (weights if held or failed else "")

    return _BRANCH.sub(weigh, source)
