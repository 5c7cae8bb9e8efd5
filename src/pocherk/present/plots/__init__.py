"""One module for each figure, with ``draw(result, ax, say, **options)``, and their shared parts."""
