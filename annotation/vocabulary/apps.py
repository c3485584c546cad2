from django.apps import AppConfig
from django.db.models.signals import pre_delete


class VocabularyConfig(AppConfig):
    name = "annotation.vocabulary"

    def ready(self) -> None:
        from annotation.dictionaries.revisions import revision_saved
        from annotation.vocabulary.acceptances import reopen_all_proposals, settle_proposals
        from annotation.vocabulary.usage import retrain_projects

        revision_saved.connect(retrain_projects)
        revision_saved.connect(settle_proposals)
        pre_delete.connect(reopen_all_proposals, "dictionaries.StoredDictionary")
