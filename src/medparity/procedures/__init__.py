"""What takes a second model: rewriting a case, and reading a reply."""
