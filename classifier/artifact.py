"""The container of a model file: a ZIP of one JSON manifest and plain arrays. Reading it runs no code."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

import numpy as np
from scipy import sparse

from classifier.drafts import draft_of
from classifier.messages import InputError, gettext_noop

VERSION = 2
HEADER, MANIFEST = "keta-model.json", "state.json"
ARRAY, SPARSE = "$array", "$sparse"

File = str | Path | IO[bytes]
DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, LookupError, ValueError, TypeError, RuntimeError)


def damaged() -> InputError:
    return InputError(gettext_noop("The file is not a Keta model, or it is damaged. Train the model again."))


def write(state: dict[str, Any], target: File) -> None:
    """A path is replaced atomically: a reader sees the old model or the new one, never a part."""
    if isinstance(target, str | Path):
        with draft_of(Path(target)) as draft, draft.open("wb") as file:
            _pack(state, file)
    else:
        _pack(state, target)


def read(source: File) -> dict[str, Any]:
    if isinstance(source, str | Path):
        with Path(source).open("rb") as file:
            return read(file)
    try:
        with zipfile.ZipFile(source) as archive:
            version = int(json.loads(archive.read(HEADER))["version"])
            if version <= VERSION:
                return json.loads(archive.read(MANIFEST), object_hook=lambda value: _revive(value, archive))
    except DAMAGE as error:
        raise damaged() from error
    raise InputError(
        gettext_noop(
            "The model was made by a newer Keta (format %(found)s; this one reads up to %(known)s). "
            "Upgrade Keta, or train the model again."
        ),
        found=version,
        known=VERSION,
    )


def _pack(state: dict[str, Any], file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:

        def store(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            if sparse.issparse(value):
                rows = value.tocsr()
                return {SPARSE: [rows.data, rows.indices, rows.indptr, rows.shape]}
            if not isinstance(value, np.ndarray):
                raise TypeError(f"A model cannot hold a {type(value).__name__}")
            name = f"{len(archive.filelist)}.npy"
            with archive.open(name, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, value, allow_pickle=False)
            return {ARRAY: name}

        archive.writestr(HEADER, json.dumps({"version": VERSION}))
        manifest = json.dumps(state, default=store, ensure_ascii=False).encode(errors="replace")
        # Arrays stay uncompressed: they shrink little, and inflating them would be most of the loading time.
        archive.writestr(MANIFEST, manifest, zipfile.ZIP_DEFLATED, compresslevel=1)


def _revive(value: dict[str, Any], archive: zipfile.ZipFile) -> Any:
    if ARRAY in value:
        # Read whole first: the checksum is verified only at a member's end, which a damaged header may hide.
        return np.lib.format.read_array(io.BytesIO(archive.read(value[ARRAY])), allow_pickle=False)
    if SPARSE in value:
        data, indices, indptr, shape = value[SPARSE]
        matrix = sparse.csr_array((data, indices, indptr), shape=tuple(shape))
        matrix.check_format(full_check=True)
        return matrix
    return value
