"""What words imply and exclude: WordNet, the bundled links and the user's lexicons."""
