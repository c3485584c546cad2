"""A small project in a running installation, and what must be true of it whatever has happened."""

from benchmarks.pages import DEMO, ProjectPages, as_csv

THINGS = ["Desk", "Office chair", "Laptop", "Laser printer", "Bookcase"]
PART = 2500
# Enough for several steps of an import, and for a classification in parts; some names repeat.
NAMES = [f"{THINGS[row % 5]} model {row % (PART + 100)}" for row in range(PART + 400)]


class Office(ProjectPages):
    @classmethod
    def set_up(cls, keta):
        office = cls.create(keta.web, "Office")
        office.keta, office.decided = keta, []
        for purpose in ("rubricator", "examples", "names"):
            office.register = office.upload(purpose, (DEMO / f"{purpose}.csv").read_bytes())
            keta.wait_until_idle()
        office.open_desk()
        office.decided += [office.decide(), office.decide()]
        keta.wait_until_idle()
        return office

    def upload_names(self):
        return self.upload("names", as_csv([["Number", "Name"], *enumerate(NAMES)]))

    def latest_job(self, kind):
        return self.keta.value(
            f"SELECT max(id) FROM jobs_job WHERE kind = '{kind}' AND project_id = {self.id}"
        )

    def saved_decisions(self):
        query = f"""SELECT case_id FROM labels_label JOIN labels_case ON labels_case.id = case_id
                    WHERE project_id = {self.id} AND source = 'expert' ORDER BY labels_label.id"""
        return [case for (case,) in self.keta.rows(query)]

    def check(self, upload, export):
        """Every row is in once and comes out coded, no decision is lost, and every job has finished."""
        value, ours = self.keta.value, f"project_id = {self.id}"
        rows = self.download(export)
        assert [row["Name"] for row in rows] == NAMES
        assert all(row["keta_code"] or row["keta_status"] == "no_code" for row in rows)
        assert value(f"SELECT count(*) FROM corpora_item WHERE upload_id = {upload}") == len(NAMES)
        all_rows = len(NAMES) + value(f"SELECT rows FROM corpora_upload WHERE id = {self.register}")
        assert value(f"SELECT sum(rows) FROM labels_case WHERE {ours}") == all_rows
        assert value(f"SELECT sum(rows) FROM labels_totalchange WHERE {ours}") == all_rows
        assert value(f"SELECT count(*) FROM training_modelversion WHERE {ours} AND active") == 1
        assert self.saved_decisions() == self.decided
        assert self.keta.rows(f"SELECT DISTINCT state FROM jobs_job WHERE {ours}") == [("done",)]
