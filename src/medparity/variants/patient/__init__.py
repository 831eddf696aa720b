"""Finding the patient in clinical text, and changing that person and nobody else."""
