"""`chunked-bert`: a text in up to three chunks of 512 tokens, whose losses are averaged."""

import json
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mapsite.classifiers.base import Classifier, Floats, Texts
from mapsite.errors import ModelError
from mapsite.text.language import is_chinese

CHINESE_MODEL = "google-bert/bert-base-chinese"
OTHER_MODEL = "google-bert/bert-base-multilingual-cased"
_CHUNK = 512
_WARM_UP = 0.1


def _libraries() -> tuple[Any, Any]:
    try:
        return import_module("torch"), import_module("transformers")
    except ImportError as error:
        raise ModelError(
            'chunked-bert needs an extra. In mapsite\'s folder: pip install ".[bert]"'
        ) from error


class ChunkedBert(Classifier):
    def __init__(
        self,
        bert: str = "",
        chunks: int = 2,
        epochs: int = 3,
        batch: int = 8,
        learning_rate: float = 3e-5,
        device: str = "",
        bfloat16: bool = False,
    ) -> None:
        self.bert = bert
        self.chunks = chunks
        self.epochs = epochs
        self.batch = batch
        self.learning_rate = learning_rate
        self.device = device
        self.bfloat16 = bfloat16

    def _pieces(self, texts: Texts) -> list[list[list[int]]]:
        """A short text has fewer chunks, not empty ones."""
        tokenizer = import_module("tokenizers").Tokenizer.from_str(self.tokenizer_)
        tokenizer.no_padding()
        tokenizer.enable_truncation(min(_CHUNK, self.configuration_.get("max_position_embeddings", _CHUNK)))
        return [
            [piece.ids for piece in [encoding, *encoding.overflowing][: self.chunks]]
            for encoding in tokenizer.encode_batch(list(texts))
        ]

    def _on_device(self, network: Any) -> Any:
        torch, _ = _libraries()
        return network.to(self.device or ("cuda" if torch.cuda.is_available() else "cpu"))

    def _logits(self, network: Any, documents: Sequence[list[list[int]]]) -> Iterator[Any]:
        """For each document, a row for each of its chunks."""
        torch, _ = _libraries()
        # On a CPU, padding costs more than a batch saves.
        step = 1 if network.device.type == "cpu" else len(documents)
        for start in range(0, len(documents), step):
            group = documents[start : start + step]
            pieces = [torch.tensor(piece) for document in group for piece in document]
            tokens, mask = (
                torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(network.device)
                for rows in (pieces, [torch.ones_like(piece) for piece in pieces])
            )
            with torch.autocast(network.device.type, torch.bfloat16, enabled=self.bfloat16):
                logits = network(input_ids=tokens, attention_mask=mask).logits
            yield from logits.float().split([len(document) for document in group])

    def _pretrained(self, texts: Texts) -> Any:
        _, transformers = _libraries()
        name = self.bert or (CHINESE_MODEL if is_chinese("".join(texts[:20])) else OTHER_MODEL)
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            network = transformers.AutoModelForSequenceClassification.from_pretrained(
                name, num_labels=len(self.classes_), ignore_mismatched_sizes=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise ModelError(f"Can't load {name} from the model hub or as a folder: {error}") from error
        self.tokenizer_: str = tokenizer.backend_tokenizer.to_str()
        self.configuration_: dict[str, Any] = json.loads(network.config.to_json_string())
        return self._on_device(network)

    def fit(self, X: Texts, y: Sequence[Any]) -> Self:
        if self.chunks not in (1, 2, 3):
            raise ModelError("chunked-bert reads 1, 2 or 3 `chunks`.")
        torch, transformers = _libraries()
        torch.manual_seed(0)
        codes = self._encode(y)
        network = self._pretrained(list(X)).train()
        documents = self._pieces(X)
        random = np.random.default_rng(0)
        batches = [
            batch
            for _ in range(self.epochs)
            for batch in np.array_split(random.permutation(len(codes)), -(-len(codes) // self.batch))
        ]
        optimiser = torch.optim.AdamW(network.parameters(), self.learning_rate)
        schedule = transformers.get_linear_schedule_with_warmup(
            optimiser, int(_WARM_UP * len(batches)), len(batches)
        )
        for batch in batches:
            outputs = self._logits(network, [documents[place] for place in batch])
            losses = [
                torch.nn.functional.cross_entropy(logits, logits.new_full([len(logits)], code).long())
                for logits, code in zip(outputs, codes[batch].tolist(), strict=True)
            ]
            torch.stack(losses).mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self.weights_: dict[str, NDArray[Any]] = {
            name: weights.detach().cpu().numpy() for name, weights in network.state_dict().items()
        }
        return self

    def _support(self, texts: Texts) -> Floats:
        torch, transformers = _libraries()
        # A stored model is built from transformers' own classes and its weights, whatever else it asks for.
        settings = {
            name: value
            for name, value in self.configuration_.items()
            if not name.startswith("_") and "implementation" not in name and name != "auto_map"
        }
        network = transformers.AutoModelForSequenceClassification.from_config(
            transformers.AutoConfig.for_model(**settings), trust_remote_code=False
        )
        network.load_state_dict({name: torch.tensor(weights) for name, weights in self.weights_.items()})
        network = self._on_device(network).eval()
        documents = self._pieces(texts)
        with torch.inference_mode():
            rows = [
                logits.mean(0).softmax(0).cpu().numpy()
                for start in range(0, len(documents), self.batch)
                for logits in self._logits(network, documents[start : start + self.batch])
            ]
        return np.array(rows)
