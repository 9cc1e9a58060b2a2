"""Games in words: the story of one that is played, and the book of its rules."""
