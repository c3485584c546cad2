from django.urls import include, path

from annotation.web.experiments import index, report

experiment_patterns = [
    path("", index.experiments, name="experiments"),
    path("new/", index.new_experiment, name="experiment-new"),
    path("<int:experiment_id>/", report.experiment, name="experiment"),
    path("<int:experiment_id>/xlsx/", report.download, name="experiment-download"),
    path("<int:experiment_id>/adopt/", report.adopt, name="experiment-adopt"),
    path("<int:experiment_id>/delete/", index.delete, name="experiment-delete"),
]

urlpatterns = [path("projects/<int:project_id>/experiments/", include(experiment_patterns))]
