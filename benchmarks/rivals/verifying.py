"""Each questioned text against its own author: verifying.py HOW KNOWN QUESTIONED IMPOSTORS [SRC].

HOW is 'once', for one fit that serves them all, or 'each'. SRC holds another version of pocherk.
"""

import sys
import warnings
from pathlib import Path

if __name__ == "__main__":
    how, known, questioned, impostors, *source = sys.argv[1:]
    sys.path[:0] = source
    import pocherk

    warnings.simplefilter("ignore")
    known, impostors = pocherk.load(known), pocherk.load(impostors)
    model = how == "once" and pocherk.Attributor().fit(known, background=impostors)
    for file in sorted(Path(questioned).iterdir()):
        author = file.stem.split("_")[0]
        if model:
            result = pocherk.verify(model, file, author)
        else:
            result = pocherk.verify(known.by(author), file, author, impostors=impostors)
        print(file.stem, result[0].likelihood_ratio)
