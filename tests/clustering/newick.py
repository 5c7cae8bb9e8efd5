"""A reader of Newick, written apart from the writer that it checks."""

import re

TOKEN = re.compile(r"'(?:[^']|'')*'|[(),;]|:[^(),;]+|[^(),;:']+")


def read(text, underscore=" "):
    """Each fork's texts with its label, and each text's distance from the root."""
    open_forks, forks, depths, last = [[]], {}, {}, []
    previous = ""
    for token in TOKEN.findall(text.strip()):
        if token == "(":
            open_forks.append([])
        elif token == ")":
            last = open_forks.pop()
            open_forks[-1] += last
            forks[frozenset(last)] = None
        elif token.startswith(":"):
            depths |= {name: depths[name] + float(token[1:]) for name in last}
        elif token not in ",;" and previous == ")":
            forks[frozenset(last)] = float(token)
        elif token not in ",;":
            last = [
                token[1:-1].replace("''", "'")
                if token.startswith("'")
                else token.replace("_", underscore)
            ]
            open_forks[-1] += last
            depths[last[0]] = 0.0
        previous = token
    return forks, depths


def unrooted(sides, names):
    """Each split as the pair of its sides."""
    names = frozenset(names)
    return {
        frozenset([side, names - side]): support
        for side, support in sides.items()
        if 1 < len(side) < len(names) - 1
    }
