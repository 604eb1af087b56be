"""Permissions, prohibitions and duties: from their markers to rules about Lawful worlds."""
