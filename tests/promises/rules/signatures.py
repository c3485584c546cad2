"""Signing a file off and reopening it. A signature changes no label, so the history knows nothing of it."""

from contextlib import nullcontext

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.papers.signatures import reopen, sign_off
from annotation.papers.statement import statement_of
from classifier.messages import InputError
from tests.promises.rules.files import FileRules
from tests.promises.site import numbers, pick


class SignedRows(list):
    pass


def codes_in(rows):
    return [(row["keta_code"], row["keta_status"]) for row in rows]


class SignatureRules(FileRules):
    def __init__(self):
        super().__init__()
        self.shown = {}
        """By `File`, its rows as the manager saw them before signing."""
        self.first_downloads = {}
        """By signature."""

    def signed(self):
        standing = sign_offs_in_force(self.project)
        return {file: standing[upload.pk] for file, upload in self.uploads.items() if upload.pk in standing}

    @precondition(lambda self: not self.archived and not self.pending("sign-off"))
    @rule(file=numbers, at_once=st.booleans())
    def sign_a_file(self, file, at_once):
        """If its job lags, and the codes change meanwhile, nothing may be signed but what was shown."""
        self.run_all()
        if not (files := [each for each in self.current_files() if each not in self.signed()]):
            return
        file = pick(files, file)
        self.shown[file] = self.download(file)
        self.run_all()
        seen = statement_of(self.project, self.uploads[file], by=self.manager).stored.digest
        sign_off(self.project, self.uploads[file], seen=seen, unfinished=True, by=self.manager)
        if at_once:
            self.run_all()
            assert file in self.signed()

    @precondition(lambda self: self.signed())
    @rule(file=numbers, and_reopen=st.booleans())
    def download_a_signed_file(self, file, and_reopen):
        """Even one that later files have replaced."""
        file, signature = pick(self.signed().items(), file)
        self.download(file)
        if and_reopen and not self.archived:
            reopen(signature, "A second look", by=self.manager)

    def download(self, file):
        rows = super().download(file)
        if not (signature := self.signed().get(file)):
            return rows
        assert codes_in(rows) == codes_in(self.shown[file])
        assert rows == self.first_downloads.setdefault(signature.pk, rows)
        return SignedRows(rows)

    def check_rows(self, file, written):
        if not isinstance(written, SignedRows):
            super().check_rows(file, written)

    def take_out(self, file):
        with pytest.raises(InputError, match="signed off") if file in self.signed() else nullcontext():
            super().take_out(file)
