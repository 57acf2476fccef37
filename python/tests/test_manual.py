"""The examples of docs/python.md run, in order, and print what it says."""

import re
import shutil
import subprocess
import sys
import textwrap

FENCE = re.compile(r"^```(\w+)\n(.*?)^```\n(?:```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)


def test_the_examples_print_what_follows_them(examples, tmp_path):
    shutil.copytree(examples, tmp_path / "examples")
    code, expected = "", ""
    for language, text, printed in FENCE.findall((examples.parent / "docs/python.md").read_text()):
        if language == "prolog":
            (tmp_path / text.split()[1]).write_text(text)  # Its first line is `// NAME`.
        elif language == "python":
            code, expected = code + text, expected + printed
    # Dask's workers import the script.
    (tmp_path / "manual.py").write_text('if __name__ == "__main__":\n' + textwrap.indent(code, "    "))
    done = subprocess.run([sys.executable, "manual.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert expected and done.stdout == expected
