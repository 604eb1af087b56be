"""Log lines and "label: value" lines, written out as the sentences that they stand for."""
