"""Tables, folders and records into cases."""
