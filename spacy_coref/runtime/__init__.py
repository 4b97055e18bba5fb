"""An encoder's layers in 8 bits, on OpenVINO. Nothing here knows spaCy."""
