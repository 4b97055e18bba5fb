"""Texts of any length: segments, a bounded memory, and streams."""
