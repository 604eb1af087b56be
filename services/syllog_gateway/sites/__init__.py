"""Stored sites: their rule books and rows on disk, and their copies in memory."""
