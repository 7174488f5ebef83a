"""The algorithms keep up with the command's own list of its flags."""

import re
import subprocess

import pytest
from gridcleave_processing.flags import Choice, Switch
from gridcleave_processing.jobs import JOBS, LEFT_OUT


def flags_of(job):
    """Each flag, with the rest of its entry in the help."""
    text = subprocess.run(["gridcleave", job.name, "--help"], capture_output=True, text=True, check=True).stdout
    _, *parts = re.split(r"^ {2,6}(?:-\w, )?--([a-z-]+)(?=\n| [<\[])", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_each_flag_has_a_parameter_or_a_reason(job):
    flags = flags_of(job)
    offered = [*job.common, *job.rare, *job.outputs]
    assert {own.flag for own in offered} == flags.keys() - LEFT_OUT.keys()
    for own in offered:
        assert isinstance(own, Switch) == flags[own.flag].startswith("\n"), own.flag
        listed = re.search(r"\[possible\s+values:([^]]*)]", flags[own.flag])
        choices = set(re.findall(r"[\w-]+", listed[1])) if listed else set()
        assert choices == set(own.choices if isinstance(own, Choice) else ()), own.flag


def test_each_reason_is_for_a_flag():
    assert LEFT_OUT.keys() <= {flag for job in JOBS for flag in flags_of(job)}
