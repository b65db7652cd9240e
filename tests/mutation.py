"""Plants small faults in the source, one at a time, and counts those that the tests notice.

    python tests/mutation.py knightcore/reading --count 60 --seed 1 --tests tests/core/test_read.py
    python tests/mutation.py web/page/model web/page/games --count 40 --tests tests/page

It works on a copy of the checkout. Without `--tests`, a folder's tests are those in TESTS.
A survivor may be a change that makes no difference, so read each before writing a test for it.
"""

import argparse
import ast
import copy
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
TESTS = {  # the likeliest to fail come first
    "knightcore/reading": "core/test_grids.py core/test_outputs.py core/test_read.py",
    "knightcore/reasoning": "core/test_numbers.py core/test_reasoning.py core/test_explain.py "
    "core/test_clues.py page/test_numbers.py",
    "knightcore/patterns": "core/test_drawing.py core/test_seeds.py core/test_patterns.py",
    "web/page": "page",
}
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def mutant_of(node):
    """The node with one small fault, or None for a kind of node that is left alone."""
    twin = copy.copy(node)
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
            twin.op = SWAPS[type(op)]()
        case ast.Compare(ops=[op, *others]):
            twin.ops = [SWAPS[type(op)](), *others]
        case ast.UnaryOp(op=ast.Not()):
            return node.operand
        case ast.Constant(value=bool(value)):
            twin.value = not value
        case ast.Constant(value=int(value)):
            twin.value = value + 1
        case ast.Name(id=name) if name in OPPOSITES:
            twin.id = OPPOSITES[name]
        case _:
            return None
    return twin


def sites(folders):
    """Each file, node and mutant. Only functions' bodies count: constants at the top are tuning."""
    for path in sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        tree = ast.parse(path.read_bytes())
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        nodes = [node for each in functions for line in each.body for node in ast.walk(line)]
        for node in dict.fromkeys(nodes):
            if mutant := mutant_of(node):
                yield path.relative_to(ROOT), node, mutant


def mutated(source, node, mutant):
    lines = source.splitlines(keepends=True)
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
    return before + f"({ast.unparse(mutant)})".encode() + after


def passes(checkout, tests, seconds=None):
    """A run that takes too long has noticed the fault."""
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", *tests]
    try:
        done = subprocess.run(command, cwd=checkout, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def tests_for(path):
    [names] = [names for folder, names in TESTS.items() if path.is_relative_to(folder)]
    return [f"tests/{name}" for name in names.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tests", nargs="+", help="test files or folders, for every mutant")
    args = parser.parse_args()
    every = list(sites(args.folders))
    sample = random.Random(args.seed).sample(every, min(args.count, len(every)))
    clean_seconds, killed = {}, 0
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(folder, "checkout")
        shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "dist", "__pycache__"))
        if (ROOT / ".cache").exists():
            (checkout / ".cache").symlink_to(ROOT / ".cache")
        for number, (path, node, mutant) in enumerate(sample):
            tests = tuple(args.tests or tests_for(path))
            if tests not in clean_seconds:
                began = time.monotonic()
                if not passes(checkout, tests):
                    sys.exit(f"These fail with no fault planted: {' '.join(tests)}")
                clean_seconds[tests] = time.monotonic() - began
            target = checkout / path
            source = target.read_bytes()
            target.write_bytes(mutated(source, node, mutant))
            os.utime(target, (number, number))  # so that no cached bytecode passes for it
            if passes(checkout, tests, 3 * clean_seconds[tests] + 10):
                was, now = ast.unparse(node)[:70], ast.unparse(mutant)[:70]
                print(
                    f"survived {path}:{node.lineno}:{node.col_offset}: {was} => {now}", flush=True
                )
            else:
                killed += 1
            target.write_bytes(source)
    print(f"{killed} of {len(sample)} noticed, from {len(every)} possible faults")


if __name__ == "__main__":
    main()
