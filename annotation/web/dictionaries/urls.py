from django.urls import include, path

from annotation.web.dictionaries import changes, closeness, drafts, editor, proposals, shelf, usage

of_dictionary = [
    path("", editor.entries_page, name="dictionary"),
    path("entries/add/", editor.add, name="entry-add"),
    path("entries/<int:entry_id>/", editor.edit, name="entry-edit"),
    path("entries/bulk/", editor.change_in_bulk, name="entries-bulk"),
    path("import/", shelf.import_entries, name="dictionary-import"),
    path("drafts/<int:draft_id>/", drafts.draft_page, name="dictionary-draft"),
    path("export.<slug:file_format>", shelf.export, name="dictionary-export"),
    path("download/<slug:file_format>/", shelf.download_page, name="dictionary-download"),
    path("rename/", shelf.rename, name="dictionary-rename"),
    path("publish/", shelf.publish, name="dictionary-publish"),
    path("delete/", shelf.delete, name="dictionary-delete"),
    path("changes/", changes.changes_page, name="dictionary-changes"),
    path("changes/preview/", changes.preview, name="dictionary-preview"),
    path("changes/save/", changes.save, name="dictionary-save"),
    path("changes/discard/", changes.discard, name="dictionary-discard"),
    path("history/", changes.history_page, name="dictionary-history"),
    path("history/<int:number>/", changes.revision_page, name="dictionary-revision"),
    path("history/<int:number>/restore/", changes.restore, name="dictionary-restore"),
]

of_project = [
    path("", usage.words_page, name="project-words"),
    path("dictionaries/", usage.choose_dictionaries, name="project-dictionaries"),
    path("propose/", proposals.propose, name="propose-entry"),
    path("proposals/", proposals.proposals_page, name="proposals"),
    path("proposals/settle/", proposals.settle, name="proposals-settle"),
    path("analyse/", proposals.analyse, name="words-analyse"),
    path("unknown/", proposals.unknown_page, name="unknown-words"),
    path("sentiment/", proposals.sentiment_page, name="sentiment-words"),
    path("sentiment/pick/", proposals.pick_sentiment_words, name="sentiment-pick"),
    path("close/", closeness.word_page, name="word"),
    path("close/rate/", closeness.rate, name="word-rate"),
    path("close/adopt/", closeness.adopt, name="decay-adopt"),
]

urlpatterns = [
    path("dictionaries/", shelf.shelf_page, name="dictionaries"),
    path("dictionaries/new/", shelf.create, name="dictionary-new"),
    path("dictionaries/<int:dictionary_id>/", include(of_dictionary)),
    path("projects/<int:project_id>/words/", include(of_project)),
]
