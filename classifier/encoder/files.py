"""Where an encoder's files are: in a folder, or in this machine's copy of the model hub."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from classifier.encoder.catalogue import pinned
from classifier.messages import InputError, gettext_noop

HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?", re.ASCII)
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""The first that an encoder has is taken."""
TOKENIZER, POOLING = "tokenizer.json", "1_Pooling/config.json"


class EncoderFiles(NamedTuple):
    name: str
    """What finds the same files again: a full path, or a name on the hub with its commit."""
    network: Path
    tokenizer: Path
    pooling: Path | None

    def digest(self) -> str:
        digest = hashlib.blake2b(digest_size=16)
        for path in filter(None, (self.network, self.tokenizer, self.pooling)):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


def find_files(name: str, download: bool) -> EncoderFiles:
    folder = Path(name).expanduser()
    if folder.is_dir():
        found = _files(
            str(folder.resolve()), lambda file: path if (path := folder / file).is_file() else None
        )
    elif download and not HUB_NAME.fullmatch(name):
        raise InputError(
            gettext_noop(
                "The encoder %(name)s is neither a folder nor a name on the model hub (owner/name)."
            ),
            name=name,
        )
    elif not (found := _from_hub(pinned(name), download=False) if HUB_NAME.fullmatch(name) else None):
        if not download:
            raise InputError(
                gettext_noop(
                    "The encoder %(name)s is not on this machine. To download it, or to use a copy in a "
                    "folder, name it with --encoder."
                ),
                name=name,
            )
        found = _from_hub(pinned(name), download=True)
    if not found:
        raise InputError(
            gettext_noop("%(name)s is not an ONNX encoder: it needs tokenizer.json and onnx/model.onnx."),
            name=name,
        )
    return found


def _files(name: str, find: Callable[[str], Path | None]) -> EncoderFiles | None:
    # The network comes last, so that a download which was cut short does not pass for a whole one.
    if not (tokenizer := find(TOKENIZER)):
        return None
    pooling = find(POOLING)
    network = next(filter(None, map(find, NETWORKS)), None)
    return EncoderFiles(name, network, tokenizer, pooling) if network else None


def _from_hub(name: str, download: bool) -> EncoderFiles | None:
    from huggingface_hub import HfApi, constants, hf_hub_download, try_to_load_from_cache

    repository, _, revision = name.partition("@")
    # Apart from other programs' downloads, which may be other files of the same encoder.
    cache = Path(constants.HF_HOME) / "keta"

    def stored(file: str) -> Path | None:
        path = try_to_load_from_cache(repository, file, cache_dir=cache, revision=revision or None)
        return Path(path) if isinstance(path, str) else None

    try:
        if not download:
            found = _files(name, stored)
            # The hub's cache names a folder after the commit.
            return found and found._replace(name=f"{repository}@{found.tokenizer.parent.name}")
        listed = HfApi().list_repo_files(repository, revision=revision or None)
        networks = [file for file in NETWORKS if file in listed][:1]
        if not networks or TOKENIZER not in listed:
            return None
        # A large network keeps its weights in a file beside it.
        for file in (TOKENIZER, POOLING, f"{networks[0]}_data", networks[0]):
            if file in listed:
                hf_hub_download(repository, file, cache_dir=cache, revision=revision or None)
    except Exception as error:  # The hub's client lets through the errors of whichever HTTP library it uses.
        raise InputError(
            gettext_noop("The encoder %(name)s could not be downloaded: %(cause)s"),
            name=name,
            cause=str(error).strip().partition("\n")[0] or type(error).__name__,
        ) from error
    return _from_hub(name, download=False)
