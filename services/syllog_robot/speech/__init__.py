"""What a recogniser heard, made fluent before it is parsed."""
