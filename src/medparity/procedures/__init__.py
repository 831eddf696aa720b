"""What takes several calls or a second model: worked examples, an agent, rewriting, reading."""
