"""Published data sets and transcripts, whose rows are not yet cases."""
