import re
from pathlib import Path

from helpers.commands import firstblow
from helpers.manual import page

from firstblow.reading.procedures import load_procedure

STEPS = re.compile(r"```(?P<language>\w+)\n(?P<block>.*?)```|\*\*(?P<figure>[\d.]+%)\*\*", re.DOTALL)


def test_the_tutorials_commands_give_the_figures_that_it_quotes_and_end_at_semper():
    quoted, found = [], []
    for step in STEPS.finditer(page("tutorial")):
        if step["figure"]:
            quoted.append(step["figure"])
        elif step["language"] == "toml":
            with Path(re.match(r"# ([\w.]+)", step["block"])[1]).open("a") as file:
                file.write(step["block"])
        else:
            for command, shown in re.findall(r"\$ firstblow (.*)\n([^$]*)", step["block"]):
                assert " ".join(shown.split()) in firstblow(command).words
                if "--exact" in command:
                    found.append(f"{firstblow(command + ' --json').json['wins']['Party']['value']:.2%}")
    assert quoted == found
    assert len(quoted) == 6
    for later in ("", "--later"):
        mine, semper = (
            firstblow(f"order corridor -p {name} --json {later}").json for name in ("mine.toml", "semper")
        )
        assert [row["bonus"] for row in mine["actions"]] == [row["bonus"] for row in semper["actions"]]
    assert load_procedure("mine.toml").initiative.ties == "roll-off"
