"""Plants small faults in the source, one at a time, and counts those that the tests notice.

    python tests/mutation.py --count 100 --seed 1
    python tests/mutation.py knightcore/reading --seconds 2 --record /tmp/reach.json

It first records which tests reach each place. Each fault is then planted in the memory of a forked
process, which runs only those tests. So no file changes, and a test's subprocess sees no fault.
A survivor may be a change that makes no difference, so read each before writing a test for it.
"""

import argparse
import ast
import builtins
import copy
import gc
import importlib
import json
import os
import random
import resource
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ["web/page/model", "knightcore/reasoning", "knightcore/reading", "knightcore/patterns"]
MOST_BYTES = 4 << 30  # a fault may fill the memory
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


class Site(NamedTuple):
    path: str
    function: str
    name: str  # such as "knightcore/reading/grid.py read_grid 7", for a function's eighth site
    node: ast.AST


def sites(trees):
    """Only functions' bodies count: constants at the top are tuning."""
    for path, tree in trees.items():
        seen, counts = set(), Counter()
        for function in ast.walk(tree):
            if not isinstance(function, ast.FunctionDef):
                continue
            for node in (node for line in function.body for node in ast.walk(line)):
                if node not in seen and mutant_of(node):
                    seen.add(node)
                    place = f"{path} {function.name}"
                    yield Site(path, place, f"{place} {counts[place]}", node)
                    counts[place] += 1


class Replacing(ast.NodeTransformer):
    def __init__(self, nodes, change):
        self.nodes, self.change = nodes, change

    def visit(self, node):
        self.generic_visit(node)
        return ast.copy_location(self.change(node), node) if node in self.nodes else node


def codes_in(code):
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield (each.co_qualname, each.co_firstlineno), each
            yield from codes_in(each)


def forked(work, *arguments):
    """The last value that `work` yields in a child process, before it ends or is stopped."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
            with os.fdopen(writer, "w") as pipe:
                for value in work(*arguments):
                    print(json.dumps(value), file=pipe, flush=True)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        lines = pipe.readlines()
    os.waitpid(child, 0)
    return json.loads(lines[-1])


def passes(test, following=None):
    return not any(each.failed for each in runtestprotocol(test, log=False, nextitem=following))


class Trial:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, options):
        self.options, self.kills = options, Counter()
        paths = sorted(path for each in options.folders for path in Path(each).rglob("*.py"))
        self.trees = {path.as_posix(): ast.parse(path.read_bytes()) for path in paths}
        self.sites = list(sites(self.trees))

    def pytest_collection(self):
        """To shrink a failing example would only take time."""
        from hypothesis import Phase, settings

        settings.register_profile("hasty", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("hasty")

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Failed("some tests cannot be collected")
        for path in self.trees:
            importlib.import_module(path[:-3].replace("/", ".").removesuffix(".__init__"))
        gc.unfreeze()
        self.functions = defaultdict(list)
        for each in gc.get_objects():
            if type(each) is FunctionType and "<" not in each.__code__.co_qualname:
                self.functions[each.__code__.co_filename].append(each)
        gc.freeze()
        self.reaching = self.record(session.items)
        self.report()
        return True

    def plant(self, path, nodes, change):
        """Gives the file's loaded functions the code in which these nodes are changed."""
        tree = ast.fix_missing_locations(Replacing(nodes, change).visit(self.trees[path]))
        codes = dict(codes_in(compile(tree, ROOT / path, "exec")))
        for function in self.functions[str(ROOT / path)]:
            old = function.__code__
            function.__code__ = codes[old.co_qualname, old.co_firstlineno]

    def record(self, tests):
        """For each site, the tests that reach it, with the seconds that each takes."""
        file = self.options.record
        known = json.loads(file.read_text()) if file and file.exists() else {}
        edited = {test: test.path.stat().st_mtime for test in tests}
        stale = [test for test in tests if known.get(test.nodeid, [0])[0] != edited[test]]
        for test, (is_passed, *found) in zip(stale, forked(self.probe, stale)):
            if not is_passed:
                print(f"{test.nodeid} is left out, since it fails with no fault planted")
            known[test.nodeid] = [edited[test], *found] if is_passed else [0, 0, []]
        if file:
            file.write_text(json.dumps(known))
        reaching = defaultdict(dict)
        for test in tests:
            _, seconds, names = known[test.nodeid]
            for name in names:
                reaching[name][test] = seconds
        return reaching

    def probe(self, tests):
        """Each test runs in a process of its own, so that no cache hides what it reaches."""
        names, reached = {site.node: site.name for site in self.sites}, set()
        builtins.note_reached = reached.add

        def noting(node):
            note = ast.Call(ast.Name("note_reached", ast.Load()), [ast.Constant(names[node])], [])
            return ast.BoolOp(ast.Or(), [note, node])

        def run(test):
            began = time.process_time()
            yield passes(test), time.process_time() - began, sorted(reached)

        for path in self.trees:
            self.plant(path, names, noting)
        yield [forked(run, test) for test in tests]

    def likeliest(self, site):
        """The quick tests come first, and those that noticed a fault nearby."""
        seconds, kills = self.reaching[site.name], self.kills

        def cost(test):
            merit = 1 + 30 * kills[site.function, test.nodeid] + 5 * kills[site.path, test.nodeid]
            return seconds[test] / merit

        return sorted(seconds, key=cost)

    def run_with_fault(self, site, tests):
        """Yields each test's id as it begins, and then None if they all pass."""
        self.plant(site.path, {site.node}, mutant_of)
        for test, following in zip(tests, [*tests[1:], None]):
            if time.process_time() > self.options.seconds:
                break
            yield test.nodeid
            # The timer ends the process: a test that never ends has noticed the fault.
            signal.setitimer(signal.ITIMER_PROF, 3 + 5 * self.reaching[site.name][test])
            if not passes(test, following):
                return
        yield None

    def is_noticed(self, site):
        tests = self.likeliest(site)
        if tests and (killer := forked(self.run_with_fault, site, tests)):
            self.kills.update([(site.function, killer), (site.path, killer)])
            return True
        was, now = (ast.unparse(each)[:70] for each in (site.node, mutant_of(site.node)))
        place = f"{site.path}:{site.node.lineno}:{site.node.col_offset}"
        print(f"{'survived' if tests else 'unreached'} {place}: {was} => {now}", flush=True)
        return False

    def report(self):
        count = min(self.options.count, len(self.sites))
        sample = random.Random(self.options.seed).sample(self.sites, count)
        noticed = {site: self.is_noticed(site) for site in sorted(sample, key=self.sites.index)}
        for folder in self.options.folders:
            own = [noticed[site] for site in sample if Path(site.path).is_relative_to(folder)]
            print(f"{folder}: {sum(own)} of {len(own)}")
        print(f"{sum(noticed.values())} of {count} noticed, from {len(self.sites)} possible faults")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", default=FOLDERS)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tests", nargs="+", default=["tests/core", "tests/page"])
    parser.add_argument("--seconds", type=float, default=600, help="of tests, for each fault")
    parser.add_argument(
        "--record", type=Path, help="keeps what each test reaches; delete it if the source changes"
    )
    options = parser.parse_args()
    os.chdir(ROOT)
    with tempfile.TemporaryDirectory() as folder:
        quiet = ["-qq", "--tb=no", "--assert=plain", "--capture=sys", f"--basetemp={folder}/tests"]
        return pytest.main([*quiet, *options.tests], [Trial(options)])


if __name__ == "__main__":
    sys.exit(main())
