"""Fitting, trying and calibrating a method on the known texts. Verdicts rest on this."""
