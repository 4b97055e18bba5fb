"""Thinc architectures: the encoder, the span ranker, and the contract that they meet."""
