"""One module for each figure, with ``draw(result, ax, **options)``, and the parts they share."""
