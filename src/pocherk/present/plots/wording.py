"""The fixed words that figures share, in English and Russian."""


def say(language: str, english: str, russian: str) -> str:
    return russian if language == "ru" else english


def number(value: float, language: str, digits: int = 0) -> str:
    """'1,234.5' or '1 234,5'."""
    text = f"{value:,.{digits}f}".replace("-", "−")
    return text.translate({ord(","): "\u00a0", ord("."): ","}) if language == "ru" else text
