"""Plan, schedule, store and resume a run."""
