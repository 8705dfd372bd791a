"""How the model learns from the examples."""

from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from torch.nn import functional

from host.language.requests.terms import END, pieces_of
from script.request_model.model import Model
from script.request_model.variations import Variations

BATCH, BATCHES_A_DRAW, FIRST_LOOK = 48, 10, 150
RATE, SLOWER_BELOW, JUDGES_RATE, SMOOTHING = 2e-4, 0.85, 2e-3, 0.02

Batch = tuple[torch.Tensor, torch.Tensor, torch.Tensor]  # The pieces, which of them are no padding, and the labels.


def train(model: Model, labels: Sequence[tuple[str, bool]], lines: Variations, steps: int) -> None:
    batches = _batches(model, labels, lines)
    names = [key.split()[0] for key, _ in labels]
    same_command = torch.tensor([[first == second for second in names] for first in names])
    _fit_judge(model, list(islice(batches, FIRST_LOOK)))

    rates = [RATE * SLOWER_BELOW**depth for depth in range(len(model.layers))] + [JUDGES_RATE]
    parts = [*reversed(model.layers), model.judge]
    optimizer = torch.optim.AdamW([{"params": part.parameters()} for part in parts], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, total_steps=steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for rows, present, wanted in islice(batches, steps):
        scores = model.judge(_read(model, rows, present)).log_softmax(dim=1)
        # A wrong command costs more than a wrong value.
        command = scores.masked_fill(~same_command[wanted], -torch.inf).logsumexp(dim=1).mean()
        optimizer.zero_grad()
        (functional.cross_entropy(scores, wanted, label_smoothing=SMOOTHING) / 2 - command).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimizer.step()
        schedule.step()


def _fit_judge(model: Model, batches: Sequence[Batch]) -> None:
    """Errors from a judge that knows nothing yet would undo what the layers know."""
    with torch.no_grad():
        wholes = torch.cat([_read(model, rows, present) for rows, present, _ in batches])
    wanted = torch.cat([labels for _, _, labels in batches])
    optimizer = torch.optim.AdamW(model.judge.parameters(), 0.01, weight_decay=0.1)
    for _ in range(150):
        optimizer.zero_grad()
        functional.cross_entropy(model.judge(wholes), wanted, label_smoothing=SMOOTHING).backward()
        optimizer.step()


def _read(model: Model, rows: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
    with torch.autocast("cpu", enabled=torch.backends.cpu.get_cpu_capability() == "AVX512"):  # Elsewhere it is slower.
        return model.forward(rows, present).float()


def _batches(model: Model, labels: Sequence[tuple[str, bool]], lines: Variations) -> Iterator[Batch]:
    places = {label: at for at, label in enumerate(labels)}
    while True:
        drawn = [lines.draw() for _ in range(BATCH * BATCHES_A_DRAW)]
        cut = [(pieces_of(terms, model.rows), places[example.key, example.mine]) for terms, example in drawn]
        cut.sort(key=lambda line: len(line[0]))  # Lines of like length share a batch, which spares most of the padding.
        for start in (BATCH * torch.randperm(BATCHES_A_DRAW)).tolist():
            batch = cut[start : start + BATCH]
            longest = len(batch[-1][0])
            rows = [[model.rows[piece] for piece in line + [END] * (longest - len(line))] for line, _ in batch]
            present = torch.arange(longest) < torch.tensor([[len(line)] for line, _ in batch])
            yield torch.tensor(rows), present, torch.tensor([label for _, label in batch])
