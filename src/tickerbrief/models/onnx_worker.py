"""The program that runs one ONNX model: a JSON line of text in, a JSON line of numbers out. See `onnx_process`."""

import json
import os
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

_MOST_THREADS = 4  # more do not help on texts this short


def serve(weights: Path, tokenizer_file: Path, most_tokens: int) -> None:
    """Answer each text, or pair of texts, with the model's first output, averaged over tokens if it has them."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS)
    if os.environ.get("OMP_NUM_THREADS") == "1":
        options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the chat model needs the cores too
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    # Second, so that it reuses the memory which loading the weights has freed.
    tokenizer = Tokenizer.from_file(str(tokenizer_file)).compile()
    names = [each.name for each in session.get_inputs()]
    # One at a time: in a batch, a quantized model's answer for one text depends on the others.
    for line in sys.stdin:
        tokens = tokenizer.encode(
            json.loads(line), padding=None, truncation=Truncation(most_tokens), encode_special_tokens=True
        )
        known = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        (output,) = session.run(None, {name: np.array([known[name]], np.int64) for name in names})[0]
        print(json.dumps(np.atleast_2d(output).mean(axis=0).tolist(), allow_nan=False), flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
