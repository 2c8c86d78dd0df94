"""Writes tiny ONNX models, in the protobuf wire format, so that tests need no download and no `onnx` package."""

import json

import numpy as np

SPECIAL = ["[UNK]", "[CLS]", "[SEP]"]


def _varint(number):
    low, rest = number & 127, number >> 7
    return bytes([low | 128]) + _varint(rest) if rest else bytes([low])


def _message(*fields):
    """Each field is its number and an int, a text or bytes."""
    written = b""
    for number, value in fields:
        if isinstance(value, int):
            written += _varint(number << 3) + _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            written += _varint(number << 3 | 2) + _varint(len(data)) + data
    return written


def _constant(name, array):
    array = np.asarray(array)
    kind, data = (7, array.astype("<i8")) if array.dtype.kind == "i" else (1, array.astype("<f4"))
    return _message(*((1, size) for size in array.shape), (2, kind), (8, name), (9, data.tobytes()))


def _value(name, kind):
    return _message((1, name), (2, _message((1, _message((1, kind))))))


def write_model(folder, words, inputs, constants, steps, config):
    """Writes a model's three files. A step is an operator, its inputs and its output; the last one's is the model's."""
    graph = _message(
        *((1, _message(*((1, name) for name in given), (2, made), (4, operator))) for operator, given, made in steps),
        (2, "tiny"),
        *((5, _constant(name, array)) for name, array in constants.items()),
        *((11, _value(name, 7)) for name in inputs),
        (12, _value(steps[-1][2], 1)),
    )
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    (folder / "onnx/model_quantized.onnx").write_bytes(_message((1, 8), (7, graph), (8, _message((2, 18)))))
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordLevel", "vocab": {word: n for n, word in enumerate(words)}, "unk_token": "[UNK]"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
