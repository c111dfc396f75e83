"""Time every command, and the Python API, on small and large inputs in each language.

python benchmarks/speed_commands.py CORPORA [--runs N]

CORPORA is the folder of the collections that docs/figures.md names.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from stopwatch import MAPSITE, Reading, measure

from mapsite.output import erase

# In order, since some use what an earlier one made. Each with what must go before it runs again.
COMMANDS = (
    ("--help", ""),
    ("demo -o demo", "demo"),
    ("sample practice", "practice"),
    ("init practice/english", "mapsite.toml"),
    ("build {}/formats -o formats", "formats"),
    ("build {}/cjeu/judgments -o cjeu", "cjeu"),
    ("build {}/eurlex/en -o english", "english"),
    ("build {}/eurlex/fr -o french", "french"),
    ("build {}/swiss/laws -o german", "german"),
    ("build {}/taipei-2025 -o taipei", "taipei"),
    ("build {}/cail -o cail", "cail"),
    ("pack demo -o demo.zip", ""),
    ("pack german -o german.zip", ""),
    ("pack german -o german.zim", ""),
    ("train {}/cail/a_train.json --task charge -o charge.model", ""),
    ("predict charge.model {}/cail/a_test.json", ""),
    ("evaluate {}/taipei-2025 --task charge --method auto", ""),
)
CALLS = (
    ("mapsite.build('practice/english', 'small')", "small"),
    ("mapsite.read_library('german')", ""),
    ("mapsite.SelfOrganisingMap().fit(__import__('numpy').random.rand(4000, 128))", ""),
)


def afresh(command: list[str], folder: Path, made: str) -> Reading:
    for path in (folder / made, folder / f".{made}.cache") if made else ():
        if path.is_dir():
            erase(path)
        path.unlink(missing_ok=True)
    return measure(command, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    corpora = shlex.quote(str(arguments.corpora.absolute()))
    rows = [
        (f"mapsite {line.replace('{}/', '')}", [*MAPSITE, *shlex.split(line.format(corpora))], made)
        for line, made in COMMANDS
    ]
    rows += [(call, [sys.executable, "-c", f"import mapsite; {call}"], made) for call, made in CALLS]
    print("| Command | Time |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for label, command, made in rows:
            reading = Reading.median(afresh(command, Path(folder), made) for _ in range(arguments.runs))
            print(f"| `{label}` | {reading.seconds:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
