"""An encoder's network, run on ONNX Runtime."""

import json
from functools import lru_cache

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from classifier.encoder.files import EncoderFiles
from classifier.messages import InputError, gettext_noop

MOST_TOKENS, MOST_CHARACTERS = 64, 1000


class Runtime:
    def __init__(self, files: EncoderFiles) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            self.session = onnxruntime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
            tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
            self.tokenizer = tokenizer.compile()
            pooling = json.loads(files.pooling.read_bytes()) if files.pooling else {}
            self.first_token_only = pooling.get("pooling_mode_cls_token", False)
            self.inputs = [each.name for each in self.session.get_inputs()]
            outputs = [each.name for each in self.session.get_outputs()]
            self.output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
            self.width = len(self.vector_of("a"))
        except Exception as error:  # Neither library has a narrower base class.
            raise InputError(
                gettext_noop("The encoder %(name)s cannot be run: %(cause)s"),
                name=files.name,
                cause=str(error),
            ) from error
        self.digest = files.digest()

    def vector_of(self, text: str) -> np.ndarray:
        """One text at a time: a quantised network scales by its whole batch, so others would change it."""
        ids = np.array([list(self.tokenizer.encode(text[:MOST_CHARACTERS]).ids) or [0]], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self.session.run([self.output], {name: given[name] for name in self.inputs})[0][0]
        if vector.ndim == 2:
            vector = vector[0] if self.first_token_only else vector.mean(axis=0)
        return (vector / (np.linalg.norm(vector) or 1)).astype(np.float16)


@lru_cache(maxsize=2)
def runtime_of(files: EncoderFiles, changed: float) -> Runtime:
    return Runtime(files)
