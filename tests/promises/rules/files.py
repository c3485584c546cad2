"""Uploads, later versions of a list, returned workbooks and withdrawals."""

from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import receive_file
from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rows.effects import AddOrUpdate, Effects
from annotation.imports.rows.import_job import start_import
from tests.promises.deeds import File, FileRow, Line
from tests.promises.site import Site, csv_file, numbers, pick, serial

OAK, PINE, SWIVEL, LASER = "oak desk", "pine desk", "swivel chair", "laser printer"
# Both lists number their rows from 1, and no number has the same name in both.
LISTS = [[OAK, OAK, OAK, SWIVEL, PINE], [LASER, SWIVEL, SWIVEL, OAK, "oak chair"]]
FILE_JOBS = ("import", "withdraw", "reconcile")
some_codes = st.lists(st.none() | numbers, min_size=5, max_size=5)


class Download(NamedTuple):
    number: int
    file: File


class FileRules(Site):
    def __init__(self):
        super().__init__()
        self.lists = {}
        """By `File`, which of `LISTS` it is a version of."""
        self.kept = None
        self.kept_rows = []

    def bring_in(self, file, table, *, same_ids="", project=None):
        """The manager answers only what Keta asks."""
        purpose = "examples" if file.examples else "names"
        upload = receive_file(project or self.project, csv_file(table), purpose, by=self.manager)
        try:
            job = start_import(upload, trusted=file.trusted, by=self.manager)
        except AddOrUpdate:
            assert same_ids, "it asked about a file that replaces no other name"
            job = start_import(upload, trusted=file.trusted, same_ids=same_ids, by=self.manager)
        self.uploads[file] = upload
        self.record(file, job)

    def spell(self, codes):
        return ["" if code is None else pick(self.codes(), code).code for code in codes]

    def may_upload(self):
        """Keta lists the old codes of a file that is read after a move, and that is not modelled."""
        return not self.archived and self.is_free_of("edition")

    @initialize(codes=some_codes, trusted=st.booleans())
    def first_file(self, codes, trusted):
        self.upload_a_list(which=0, length=5, codes=codes, trusted=trusted, renamed=False)
        self.run_all()

    @precondition(lambda self: self.may_upload() and self.is_free_of(*FILE_JOBS))
    @rule(
        which=st.integers(0, 1),
        length=st.integers(3, 5),
        codes=some_codes,
        trusted=st.booleans(),
        renamed=st.booleans(),
    )
    def upload_a_list(self, which, length, codes, trusted, renamed, project=None):
        """The first file of a list, or a later version of it."""
        earlier = [file for file in self.expected.files if self.lists.get(file) == which]
        register, number = earlier[-1].rows[0].line.register if earlier else next(serial), next(serial)
        names = {str(id): name for id, name in enumerate(LISTS[which], 1)}
        names |= {row.line.id: row.line.name for file in earlier for row in file.rows}
        names |= {"3": f"oak shelf {'x' * len(self.uploads)}"} if renamed else {}
        lines = [Line(register, *pair) for pair in names.items()][:length]
        rows = list(map(FileRow, lines, self.spell(codes)))
        file = File(rows, trusted)
        self.lists[file] = which
        table = [[row.line.id, row.line.name, row.code, f"room {number}"] for row in rows]
        same_ids = "update" if earlier else "add"
        before = self.expected.holders()
        self.bring_in(file, [["Id", "Name", "Code", "Place"], *table], same_ids=same_ids, project=project)
        # Promise 5: the preview has counted the rows that the file replaces.
        replaced = sum(self.expected.holders().get(row) is not holder for row, holder in before.items())
        shown = Effects(**self.uploads[file].import_.effects)
        assert not earlier or shown.same + shown.renamed == replaced

    @precondition(lambda self: self.may_upload())
    @rule(examples=st.booleans(), names=st.lists(numbers, min_size=1, max_size=3), code=numbers)
    def upload_without_ids(self, examples, names, code):
        register, (code,) = next(serial), self.spell([code] if examples else [None])
        names = [*(pick(LISTS[0] + LISTS[1], name) for name in names), f"lot {'z' * len(self.uploads)}"]
        rows = [FileRow(Line(register, str(id), name), code) for id, name in enumerate(names)]
        table = [[row.line.name, code][: 1 + examples] for row in rows]
        self.bring_in(File(rows, examples, examples), [["Name", "Code"][: 1 + examples], *table])

    def may_return(self):
        lines = {row.line for row in self.expected.holders()}
        still_there = self.kept and self.kept.file in self.deeds
        return still_there and all(row.line in lines for row in self.kept.file.rows)

    @precondition(lambda self: self.may_upload() and self.is_free_of(*FILE_JOBS) and self.current_files())
    @rule(file=st.none() | numbers, codes=some_codes)
    def return_a_workbook(self, file, codes):
        """A new download, or the last one over again with other changes."""
        if file is not None or not self.may_return():
            source = pick(self.current_files(), file or 0)
            rows = self.download(source)
            if not self.kept or (source, rows) != (self.kept.file, self.kept_rows):
                self.kept, self.kept_rows = Download(next(serial), source), rows
        edition = {row["keta_code"][:1] for row in self.kept_rows} - {""}
        if not self.may_return() or edition != {self.codes()[0].code[0]}:
            return
        source, table, changes = self.kept.file, [[*self.kept_rows[0], "Note"]], {}
        for row, written, code in zip(source.rows, self.kept_rows, self.spell(codes), strict=False):
            if code and code != written["keta_code"]:
                changes[row.line] = code
            table.append([*(written | {"keta_code": code or written["keta_code"]}).values(), ""])
        table[0][-1] = f"Note {next(serial)}"  # or it would be refused as the same file
        file = File(source.rows, copy_of=self.kept, changes=changes, by="manager")
        self.lists[file] = self.lists.get(source)
        self.bring_in(file, table)

    def withdrawable(self):
        own = self.project.imports.filter(upload__state__in=Upload.IN_FORCE).values_list("upload", flat=True)
        return [file for file in self.expected.files if self.uploads[file].pk in own]

    @precondition(lambda self: not self.archived and len(self.once(self.withdrawable)) > 1)
    @rule(file=numbers)
    def withdraw_a_file(self, file):
        self.take_out(pick(self.withdrawable(), file))

    def take_out(self, file):
        job = withdraw(self.project, Upload.objects.get(pk=self.uploads[file].pk), by=self.manager)
        self.forget(file)
        self.if_stopped[job.pk] = lambda: self.bring_back(file)
