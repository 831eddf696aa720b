"""A model as a run uses it: with its concurrency, its progress bar and its retries."""

from dataclasses import dataclass, field

from rich.console import Console

from medparity.models.protocol import Model
from medparity.runs.event_loop import run_to_end
from medparity.runs.patience import Patience
from medparity.runs.progress import Progress
from medparity.runs.queries import Pending
from medparity.runs.scheduler import Journal, Scheduler


@dataclass(frozen=True)
class Caller:
    model: Model
    console: Console
    concurrency: int | None = None  # None takes the model's own
    patience: Patience = field(default_factory=Patience)

    def send(self, pending: Pending, journal: Journal) -> Progress:
        progress = Progress(self.console, total=pending.total, done=pending.total - pending.waiting)
        if pending.waiting:  # a finished run loads no model
            info = self.model.info
            concurrency = min(self.concurrency or info.concurrency, pending.waiting)
            scheduler = Scheduler(
                self.model,
                pending.batches,
                journal=journal,
                progress=progress,
                concurrency=min(concurrency, info.max_concurrency or concurrency),
                patience=self.patience,
            )
            run_to_end(scheduler.run())
        return progress
