"""brat standoff: a `.txt` file, and beside it an `.ann` file of spans and links."""
