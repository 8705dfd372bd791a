"""host/language/requests/network.py in PyTorch, starting from the weights of a sentence model."""

from collections.abc import Iterable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from host.language.requests.network import HEADS
from host.language.requests.terms import END, MOST_PIECES, PLAYER, SPOKEN, START, SUFFIX, UNKNOWN, pieces_of

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, SIZE, DROPOUT = 6, 384, 0.1
COMMON_PIECES = 8000
PARTS = {
    "merge": "attention.output.dense",
    "after_merge": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "after_narrow": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look, self.merge = nn.Linear(SIZE, 3 * SIZE), nn.Linear(SIZE, SIZE)
        self.widen, self.narrow = nn.Linear(SIZE, 4 * SIZE), nn.Linear(4 * SIZE, SIZE)
        self.after_merge, self.after_narrow = nn.LayerNorm(SIZE), nn.LayerNorm(SIZE)

    def forward(self, lines: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        query, key, value = self.look(lines).float().unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):
            seen = functional.scaled_dot_product_attention(query, key, value, present[:, None, None])
        lines = self.after_merge(lines + self.merge(seen.transpose(1, 2).flatten(2)))
        return self.after_narrow(lines + self.narrow(functional.gelu(self.widen(lines))))


class Model(nn.Module):
    """The words' own vectors never learn, so those that no example has stay in step with the rest."""

    def __init__(self, words: Iterable[str], labels: int) -> None:
        super().__init__()
        source = load_file(hf_hub_download(SOURCE, "model.safetensors"))
        listed = Path(hf_hub_download(SOURCE, "vocab.txt")).read_text(encoding="utf-8").splitlines()
        vectors = dict(zip(listed, source["embeddings.word_embeddings.weight"], strict=True))
        vectors[PLAYER] = (vectors["tom"] + vectors["sarah"] + vectors["player"]) / 2
        plain = [piece for piece in listed if piece.isascii() and piece.removeprefix(SUFFIX).isalnum()]
        common = [piece for piece in plain if piece.removeprefix(SUFFIX).isalpha() or len(piece) < 3][:COMMON_PIECES]
        short = [piece for piece in plain if piece.startswith(SUFFIX) and len(piece) < 5]
        needed = [piece for word in words for piece in pieces_of([word], vectors)]
        pieces = {START, END, UNKNOWN, SPOKEN, *common, *short, *needed}
        self.rows = {piece: row for row, piece in enumerate(sorted(pieces))}

        self.words = nn.Embedding.from_pretrained(torch.stack([vectors[piece] for piece in self.rows]))
        places = source["embeddings.position_embeddings.weight"] + source["embeddings.token_type_embeddings.weight"][0]
        self.places = nn.Embedding.from_pretrained(places[:MOST_PIECES])
        self.start, self.judge = nn.LayerNorm(SIZE).requires_grad_(False), nn.Linear(SIZE, labels)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        for kind in ("weight", "bias"):
            getattr(self.start, kind).data = source[f"embeddings.LayerNorm.{kind}"]
            for number, layer in enumerate(self.layers):
                theirs = f"encoder.layer.{number}"
                looks = [source[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
                getattr(layer.look, kind).data = torch.cat(looks)
                for ours, part in PARTS.items():
                    getattr(getattr(layer, ours), kind).data = source[f"{theirs}.{part}.{kind}"]

    def forward(self, rows: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        lines = self.start(self.words(rows) + self.places.weight[: rows.shape[1]])
        lines = functional.dropout(lines, DROPOUT, self.training)
        for layer in self.layers:
            lines = layer(lines, present)
        wholes: torch.Tensor = (lines * present[..., None]).sum(dim=1) / present.sum(dim=1, keepdim=True)
        return wholes
