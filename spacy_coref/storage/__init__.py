"""Model files, their versions, and the download of an encoder from the hub."""
