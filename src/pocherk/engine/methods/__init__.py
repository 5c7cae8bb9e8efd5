"""The methods of scoring, by the name that a model file keeps. See ``engine.scoring.Method``."""

from pocherk.engine.methods.classic import Classic
from pocherk.engine.methods.habits import Lines, Typing
from pocherk.engine.methods.whitened import Whitened
from pocherk.engine.scoring import Method

LEADING: dict[str, type[Method]] = {it.name: it for it in (Whitened, Classic)}
"""Those that a user can choose. The others join the chosen one where the texts call for them."""
METHODS: dict[str, type[Method]] = LEADING | {it.name: it for it in (Lines, Typing)}
