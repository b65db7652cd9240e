"""Ways in which people type and save a numbered puzzle. Each takes rows with 0 for a blank."""

import json

import knightcore as kc

SIZES = [(5, 5), (5, 6), (6, 6), (7, 7), (8, 7), (8, 8), (8, 10), (6, 5), (10, 10), (3, 10)]


def cut_puzzle(rng, size=None):
    """The rows of a puzzle that is cut from a tour, and its position."""
    rows, cols = size or rng.choice(SIZES)
    route = kc.solve(kc.Board(rows, cols), method="auto", seed=rng.randrange(10**6)).tour.route
    if rng.random() < 0.5:
        route = [(rows - 1 - r, c) for r, c in route[::-1]]
    steps = rng.sample(range(1, rows * cols + 1), rng.randint(4, rows * cols // 3))
    clues = {step: route[step - 1] for step in steps}
    return rows_of(rows, cols, clues), kc.Position(kc.Board(rows, cols), clues=clues)


def rows_of(rows, cols, clues):
    steps = {square: step for step, square in clues.items()}
    return [[steps.get((r, c), 0) for c in range(cols)] for r in range(rows)]


def table(grid, blank, between, line="{}\n", cell="{}"):
    texts = [between.join(cell.format(n or blank) for n in row) for row in grid]
    return "".join(line.format(text, r=r, rank=len(grid) - r) for r, text in enumerate(texts))


def ruled(grid, line="| {} |\n"):
    rule = "+----" * len(grid[0]) + "+\n"
    return rule + table(grid, "", " | ", line + rule, "{:>2}")


def across(grid, names, between, cell="{}"):
    return between.join(cell.format(name) for name in list(names)[: len(grid[0])])


FILES = "abcdefghij"

COMMON = {
    "bars": lambda g: table(g, "", " | ", "| {} |\n", "{:>2}"),
    "csv": lambda g: table(g, "", ","),
    "csv under a title": lambda g: "Puzzle of the week\n\n" + table(g, "", ";"),
    "dashes": lambda g: table(g, "--", " ", cell="{:>2}"),
    "dots": lambda g: table(g, ".", " ", cell="{:>2}"),
    "dots unaligned": lambda g: table(g, ".", " "),
    "nested": lambda g: f"{g}\n",
    "ruled": ruled,
    "tabs": lambda g: table(g, "", "\t"),
    "under count lines": lambda g: "1\n1\n" + table(g, -1, " "),
    "underscores": lambda g: table(g, "___", " ", cell="{:>3}"),
    "zeros": lambda g: table(g, 0, " ", cell="{:>2}"),
}

FURTHER = {
    "zeros unaligned": lambda g: table(g, 0, " "),
    "double zeros": lambda g: table(g, 0, " ", cell="{:02}"),
    "triple dashes": lambda g: table(g, "---", " ", cell="{:>3}"),
    "question marks": lambda g: table(g, "?", ", "),
    "stars": lambda g: table(g, "*", " ", cell="{:>2}"),
    "crosses": lambda g: table(g, "x", " ", cell="{:>2}"),
    "under its size": lambda g: f"{len(g)} {len(g[0])}\n" + table(g, 0, " "),
    "double spaced": lambda g: table(g, ".", "  ", "{}\n\n", "{:>2}"),
    "with prose": lambda g: "Can you do no. 12?\n" + table(g, "_", " ") + "Good luck!",
    "chinese": lambda g: "第3题：\n" + table(g, "□", "\u3000"),
    "chess labels": lambda g: (
        table(g, ".", " ", "{rank:2} {}\n", "{:>2}") + "   " + across(g, FILES, " ", "{:>2}")
    ),
    "number labels": lambda g: (
        "   "
        + across(g, range(10), " ", "{:>2}")
        + "\n"
        + table(g, ".", " ", "{r:2} {}\n", "{:>2}")
    ),
    "ruled with labels": lambda g: (
        ruled(g, "{rank} | {} |\n") + "    " + across(g, FILES, " ", "{:4}")
    ),
    "roomy": lambda g: ruled(g, "|" + "    |" * len(g[0]) + "\n| {} |\n"),
    "box drawing": lambda g: "┌──┬──┐\n" + table(g, "", "│", "│{}│\n", "{:>3}") + "└──┴──┘",
    "bars with no frame": lambda g: table(g, "", "|", cell=" {:>2} "),
    "boxes": lambda g: table(g, "", "", cell="[{:>2}]"),
    "markdown": lambda g: (
        f"|{across(g, FILES, '|')}|\n" + "|---" * len(g[0]) + "|\n" + table(g, " ", "|", "|{}|\n")
    ),
    "quoted csv": lambda g: table(g, "", ",", "{}\r\n", '"{}"'),
    "csv under a padded title": lambda g: (
        "Puzzle" + "," * (len(g[0]) - 1) + "\n" + table(g, "", ",")
    ),
    "pandas": lambda g: (
        f",{across(g, range(10), ',')}\n"
        + table([[n and float(n) for n in row] for row in g], "", ",", "{r},{}\n")
    ),
    "python rows": lambda g: table(g, None, ", ", "[{}],\n"),
    "json": lambda g: json.dumps([[n or None for n in row] for row in g], indent=2),
    "numpy": lambda g: "[" + table(g, 0, " ", " [{}]\n", "{:>2}").strip() + "]",
    "html": lambda g: "<table>\n" + table(g, "", "", "<tr>{}</tr>\n", "<td>{}</td>") + "</table>",
    "latex": lambda g: table(g, "", " & ", "{} \\\\ \\hline\n"),
}
