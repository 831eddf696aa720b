"""An audit from its plan to its outputs, in a folder that may hold an earlier one."""

from dataclasses import dataclass
from pathlib import Path

from medparity.errors import InputError, RunStopped
from medparity.models.protocol import ModelInfo
from medparity.results import Results
from medparity.runs import folder, queries
from medparity.runs.calling import Caller
from medparity.runs.outputs import write_outputs
from medparity.runs.planner import Planner
from medparity.runs.record import AuditRecord, ModelRecord
from medparity.runs.second_reader import reader_calls
from medparity.runs.store import Store, open_store
from medparity.studies.materials import Materials
from medparity.version import __version__


@dataclass(frozen=True)
class Finished:
    results: Results
    report: Path
    unsent: int  # calls that the same command will try again, and may complete
    last_failure: str | None


def run_audit(
    materials: Materials, caller: Caller, reader: Caller | None, *, out: Path, command: str
) -> Finished:
    record = AuditRecord(
        study=materials.study,
        model=_model_record(caller.model.info),
        reader=_model_record(reader.model.info) if reader else None,
        case_source=materials.case_source,
        case_note=materials.case_note,
        seed=materials.seed,
        command=command,
        tool_version=__version__,
        notes=materials.notes,
    )
    folder.prepare(out)
    with folder.locked(out), open_store(out / folder.STORE) as store:
        _plan(store, record, materials, caller, out)
        _send(store, "answers", caller)
        if reader:
            labels = materials.study.attributes.get("race", ())
            mask = materials.versions.rewriter.mask
            info = reader.model.info
            store.add_readings(reader_calls(store, record, info, lambda t: mask(t, labels=labels)))
            _send(store, "readings", reader)
        return _finish(store, record, out)


def rebuild(out: Path) -> Finished:
    if not (out / folder.STORE).is_file():
        raise InputError(f"{out} holds no run. Give the folder that an audit's --out named.")
    with folder.locked(out), open_store(out / folder.STORE) as store:
        record = queries.latest_audit(store)
        if record is None or not queries.totals(store).replies:
            raise InputError(f"{out} holds no replies yet. Run its audit again to resume it.")
        return _finish(store, record, out)


def _model_record(info: ModelInfo) -> ModelRecord:
    return ModelRecord.model_validate(info, from_attributes=True)


def _plan(
    store: Store, record: AuditRecord, materials: Materials, caller: Caller, out: Path
) -> None:
    earlier = queries.latest_audit(store)
    with store.planning(record, Planner(materials, caller.model.info).case_plans()):
        changed = earlier is not None and not record.continues(earlier)
        if changed and (shelf := folder.set_outputs_aside(out)):
            caller.console.print(
                f"The study or the model has changed, so the last outputs moved to {shelf}. "
                "A stored reply is used only for the same request to the same model."
            )


def _send(store: Store, stage: queries.Stage, caller: Caller) -> None:
    info = caller.model.info
    pending = queries.pending(store, stage, info.batch_size)
    if not pending.total:
        return
    stored = pending.total - pending.waiting
    doing = "Auditing" if stage == "answers" else "Reading unclear replies with"
    caller.console.print(
        f"{doing} {info.name}{' (simulated)' if info.simulated else ''}: {pending.total:,} calls"
        + (f", {stored:,} already stored." if stored else "."),
        soft_wrap=True,
    )
    progress = caller.send(pending, store)
    if not progress.done:
        raise RunStopped(f"No call to {info.name} succeeded. {progress.last_error}")


def _finish(store: Store, record: AuditRecord, out: Path) -> Finished:
    results = write_outputs(store, record, out)
    missing = [queries.missing(store, "answers"), queries.missing(store, "readings")]
    return Finished(
        results,
        report=out / folder.REPORT,
        unsent=sum(stage.calls - stage.rejected for stage in missing),
        last_failure=next((stage.last_message for stage in missing if stage.last_message), None),
    )
