"""Fitting the scorer of speakers and listeners: its examples, and the fit."""
