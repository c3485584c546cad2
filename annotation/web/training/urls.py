from django.urls import include, path

from annotation.web.training import context, encoder, trial, versions

project_patterns = [
    path("try/", trial.try_name, name="try-name"),
    path("settings/encoder/", encoder.encoder, name="encoder"),
    path("context/", context.context, name="context"),
    path("context/key/", context.add_key, name="context-key"),
    path("models/", versions.versions, name="models"),
    path("models/train/", versions.train, name="model-train"),
    path("models/<int:number>/", versions.version, name="model"),
    path("models/<int:number>/activate/", versions.activate, name="model-activate"),
    path("models/<int:number>/file/", versions.download, name="model-file"),
]

urlpatterns = [path("projects/<int:project_id>/", include(project_patterns))]
