"""What puzzles of several families share."""
