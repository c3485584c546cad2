"""The page that shows the OpenAPI description, from Keta's own static files."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.views import SpectacularSwaggerSplitView

# Swagger UI styles its elements inline. Its scripts stay under the strict rule.
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
)


class DocumentationPage(SpectacularSwaggerSplitView):
    def finalize_response(self, *args: Any, **kwargs: Any) -> Any:
        response: HttpResponseBase = super().finalize_response(*args, **kwargs)
        response["Content-Security-Policy"] = PAGE_POLICY
        return response
