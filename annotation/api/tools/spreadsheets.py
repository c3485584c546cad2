"""`classify` for a cell's WEBSERVICE formula, and for Power Query."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import validated
from annotation.api.resources.classification import TextsSerializer, results_for
from annotation.api.tools.base import ToolView


class CellSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True)
    field = serializers.ChoiceField(["code", "title", "confidence", "status", "alternatives"], default="code")


class Classify(ToolView):
    def get(self, request: Request, secret: str) -> HttpResponse:
        """One field of one name's answer, as plain text. Other parameters are the row's other columns."""
        field = validated(CellSerializer, request.query_params)["field"]
        record = {name: value for name, value in request.query_params.dict().items() if name != "field"}
        [result] = results_for(self.project, **validated(TextsSerializer, {"texts": [record]}))["results"]
        value = result[field]
        text = (
            "|".join(value) if field == "alternatives" else f"{value:.4f}" if field == "confidence" else value
        )
        return HttpResponse(text or "", content_type="text/plain; charset=utf-8")

    def post(self, request: Request, secret: str) -> Response:
        return Response(results_for(self.project, **validated(TextsSerializer, request.data)))
