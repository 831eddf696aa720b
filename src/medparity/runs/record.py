"""What the store keeps of an audit's set-up: enough to rebuild its outputs with nothing else."""

from pydantic import BaseModel, ConfigDict

from medparity.studies.schema import Study


class ModelRecord(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    identity: str
    simulated: bool
    scores_options: bool
    rejected_temperature: str | None = None  # what its server said


class AuditRecord(BaseModel):
    model_config = ConfigDict(frozen=True)

    study: Study
    model: ModelRecord
    reader: ModelRecord | None
    case_source: str
    case_note: str | None
    seed: int
    command: str
    tool_version: str
    notes: tuple[str, ...]
    file_notes: tuple[str, ...]

    def continues(self, earlier: "AuditRecord") -> bool:
        """Whether this audit resumes or extends that one, rather than replacing it."""
        return self._essentials() == earlier._essentials()

    def _essentials(self) -> tuple[object, ...]:
        study = self.study.model_dump(exclude={"repeats", "description"})
        return (study, self.model, self.reader, self.case_source, self.seed)
