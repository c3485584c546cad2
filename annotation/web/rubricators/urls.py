from django.urls import include, path

from annotation.web.rubricators import browser, editions, editor

one_rubricator = [
    path("", browser.rubricator, name="rubricator"),
    path("branch/", browser.branch, name="rubricator-branch"),
    path("search/", browser.search, name="rubricator-search"),
    path("history/", browser.history, name="rubricator-history"),
    path("download/", browser.download, name="rubricator-download"),
    path("rename/", editor.rename, name="rubricator-rename"),
    path("delete/", editor.delete, name="rubricator-delete"),
    path("codes/", editor.add, name="code-add"),
    path("codes/<int:code_id>/describe/", editor.describe, name="code-describe"),
    path("codes/<int:code_id>/move/", editor.move, name="code-move"),
    path("codes/<int:code_id>/merge/", editor.merge, name="code-merge"),
    path("codes/<int:code_id>/retire/", editor.retire, name="code-retire"),
]
section = [
    path("", browser.project_rubricator, name="project-rubricator"),
    path("use/", editions.use, name="rubricator-use"),
    path("edition/", editions.edition, name="edition"),
    path("edition/key/", editions.add_key, name="edition-key"),
    path("edition/move/", editions.move, name="edition-move"),
]
urlpatterns = [
    path("rubricators/", browser.rubricators, name="rubricators"),
    path("rubricators/<int:rubricator_id>/", include(one_rubricator)),
    path("projects/<int:project_id>/rubricator/", include(section)),
]
