"""Fine-tuning a local model, and the tuned model as one more model to audit."""
