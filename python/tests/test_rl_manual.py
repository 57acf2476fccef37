"""The examples in `docs/learning.md` print what it says."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/learning.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n```text\n(.*?)```", PAGE, re.DOTALL)


def test_each_example_has_its_output():
    assert len(EXAMPLES) == PAGE.count("```python") > 0


@pytest.mark.parametrize(("code", "expected"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(code, expected, tmp_path, monkeypatch, capsys):
    for block in re.findall(r"```prolog\n(.*?)```", PAGE, re.DOTALL):
        _, *parts = re.split(r"^// (\w+\.\w+)\n", block, flags=re.MULTILINE)
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            (tmp_path / name).write_text(source, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == expected
