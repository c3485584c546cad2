from django.urls import include, path

from annotation.web.rules import editor, files, index

rule_patterns = [
    path("", index.rules, name="rules"),
    path("hits/", index.hits, name="rule-hits"),
    path("proposals/", index.proposals, name="rule-proposals"),
    path("new/", editor.new, name="rule-new"),
    path("preview/", editor.preview, name="rule-preview"),
    path("import/", files.import_file, name="rules-import"),
    path("file.<str:file_format>", files.download, name="rules-file"),
    path("<int:rule_id>/", index.rule, name="rule"),
    path("<int:rule_id>/reach/", index.reach, name="rule-reach"),
    path("<int:rule_id>/edit/", editor.edit, name="rule-edit"),
    path("<int:rule_id>/move/", editor.move, name="rule-move"),
    path("<int:rule_id>/delete/", editor.delete, name="rule-delete"),
    path("<int:rule_id>/restore/", editor.restore, name="rule-restore"),
]

urlpatterns = [path("projects/<int:project_id>/rules/", include(rule_patterns))]
