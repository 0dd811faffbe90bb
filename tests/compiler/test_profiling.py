"""A rehearsal weighs each branch by how often it went each way."""

from dataclasses import dataclass

import llvmlite.binding as llvm

from firstblow.compiler.profiling import with_branch_weights

SOURCE = """
define i32 @judge(ptr %result, ptr %exception, ptr %argument) {
start:
  %roll = load i64, ptr %argument
  %hit = icmp sge i64 %roll, 14
  br i1 %hit, label %done, label %missed
missed:
  %impossible = icmp slt i64 %roll, 1
  br i1 %impossible, label %never, label %done
never:
  br i1 %hit, label %done, label %never
done:
  ret i32 0
}
"""


@dataclass
class Roll:
    face: int


def judge(roll):
    """Stands for the function of that name above."""


def roll_each_face(code):
    for face in range(1, 21):
        code.call(judge, Roll(face))


def test_weights_are_one_more_than_the_counts_and_an_unreached_branch_has_none():
    weighed = with_branch_weights(SOURCE, roll_each_face)
    assert [line.partition("!prof ")[2] for line in weighed.splitlines() if " br " in line] == [
        '!{!"branch_weights", i32 8, i32 14}',
        '!{!"branch_weights", i32 1, i32 14}',
        "",
    ]
    assert "@count" not in weighed
    llvm.parse_assembly(weighed).verify()
