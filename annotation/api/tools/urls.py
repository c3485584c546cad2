from django.urls import path

from annotation.api.tools.reconciliation import PreviewCode, Reconcile, SuggestCodes, SuggestColumns
from annotation.api.tools.spreadsheets import Classify

urlpatterns = [
    path("classify/", Classify.as_view(), name="tool-classify"),
    path("reconcile/", Reconcile.as_view(), name="tool-reconcile"),
    path("reconcile/suggest/entity/", SuggestCodes.as_view(), name="tool-codes"),
    path("reconcile/suggest/property/", SuggestColumns.as_view(), name="tool-columns"),
    path("reconcile/preview/", PreviewCode.as_view(), name="tool-preview"),
]
