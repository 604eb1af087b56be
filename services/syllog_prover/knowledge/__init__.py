"""What words imply: WordNet, lexicon files, phrase rules and ComplEx guesses."""
