"""host/language/requests/by_sound.py in PyTorch, and how it learns."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from host.language.requests.by_sound import ROWS, rows_of
from host.language.requests.terms import SPOKEN
from script.request_model.variations import Variations

SIZE, WIDE = 48, 256
LINES, STEPS, BATCH = 400_000, 2000, 1024
RATES, SMOOTHING = (0.015, 0.003, 0.003), 0.02
LOST_RUNS, DROPOUT = 0.4, 0.1


class SoundModel(nn.Module):
    def __init__(self, names: int) -> None:
        super().__init__()
        self.runs = nn.EmbeddingBag(ROWS, SIZE, mode="sum")
        self.widen, self.judge = nn.Linear(SIZE, WIDE), nn.Linear(WIDE, names)
        nn.init.normal_(self.runs.weight, std=0.05)

    def forward(self, lines: Sequence[np.ndarray]) -> torch.Tensor:
        counts = torch.tensor([*map(len, lines)])
        shares = functional.dropout((counts**-0.5).repeat_interleave(counts), LOST_RUNS)
        sums = self.runs(torch.from_numpy(np.concatenate(lines)).long(), counts.cumsum(0) - counts, shares)
        scores: torch.Tensor = self.judge(self.widen(functional.dropout(sums, DROPOUT)).relu())
        return scores


def train_by_sound(names: Sequence[str], variations: Variations) -> SoundModel:
    drawn = [variations.draw() for _ in range(LINES)]
    lines = [rows_of([term for term in terms if term != SPOKEN]) for terms, _ in drawn]
    wanted = torch.tensor([names.index(example.key.split()[0]) for _, example in drawn])
    model = SoundModel(len(names))
    parts = [{"params": part.parameters(), "lr": rate} for part, rate in zip(model.children(), RATES, strict=True)]
    optimizer = torch.optim.AdamW(parts, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
    for batch in torch.randint(LINES, (STEPS, BATCH)):
        optimizer.zero_grad()
        scores = model([lines[at] for at in batch.tolist()])
        torch.autograd.backward(functional.cross_entropy(scores, wanted[batch], label_smoothing=SMOOTHING))
        optimizer.step()
        schedule.step()
    return model
