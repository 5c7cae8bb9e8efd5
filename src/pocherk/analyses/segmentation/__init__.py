"""Where the hand changes in one book: against known texts, alone, and by rolling Delta."""
