"""Text with known trees, of the kinds that treebanks lack: captions, commands, rules and quantities."""
