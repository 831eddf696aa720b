"""Find and measure demographic bias in medical AI models."""
