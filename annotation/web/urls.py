from django.urls import include, path

AREAS = [
    "accounts",
    "advice",
    "audits",
    "dictionaries",
    "experiments",
    "jobs",
    "papers",
    "projects",
    "review",
    "rubricators",
    "rules",
    "training",
    "uploads",
]

urlpatterns = [path("", include(f"annotation.web.{area}.urls")) for area in AREAS]
