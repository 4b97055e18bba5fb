"""Who speaks each quotation, and to whom."""
