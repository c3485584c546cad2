"""Turning names into a corpus's texts."""

from collections.abc import Mapping
from hashlib import md5

from annotation.corpora.models import Corpus, Text
from annotation.storage.bulk import insert_rows


def digest_of(folded: str) -> str:
    return md5(folded.encode(), usedforsecurity=False).hexdigest()


def store_texts(corpus: Corpus, names: Mapping[str, str]) -> dict[str, int]:
    """The ids of these names' texts, both by folded form. A text keeps its first spelling."""
    folded_of = {digest_of(folded): folded for folded in names}
    rows = [(corpus.pk, digest, names[folded], folded) for digest, folded in folded_of.items()]
    insert_rows(Text, ["corpus_id", "digest", "name", "folded"], rows, unique=["corpus_id", "digest"])
    stored = corpus.texts.filter(digest__among=folded_of).values_list("digest", "id")
    return {folded_of[digest]: text_id for digest, text_id in stored}
