"""From a Doc to a vector for each token: words, wordpieces, windows and the transformer."""
