"""FHIR R4 records into case texts."""
