"""The one owner of the `doc.spans` keys, and the bridge between a Doc and a Document."""
