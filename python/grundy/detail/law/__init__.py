"""Laws: closed forms of a game's values, guessed from tables and then proved."""
