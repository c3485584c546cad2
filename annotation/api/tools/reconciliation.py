"""A project as a service of the W3C Reconciliation Service API 0.2, whose entities are its codes."""

import json
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import validated
from annotation.api.resources.classification import TextsSerializer
from annotation.api.tools.base import ToolView
from annotation.review.code_search import find_codes
from annotation.training.predictions.suggestions import coder_of, suggest
from annotation.training.versions.store import active_version
from classifier.hierarchy import Node
from classifier.prediction import Prediction, Status
from classifier.text.identity import fold

MATCHED = (Status.AUTO, Status.KNOWN, Status.DECIDED, Status.RULE)


class PropertySerializer(serializers.Serializer):
    pid = serializers.CharField()
    v = serializers.JSONField(allow_null=True)


class QuerySerializer(serializers.Serializer):
    query = serializers.CharField(default="", allow_blank=True, allow_null=True)
    limit = serializers.IntegerField(default=None, min_value=0)
    properties = PropertySerializer(many=True, default=list)


class QueriesSerializer(serializers.Serializer):
    queries = serializers.DictField(child=QuerySerializer())


class SuggestionQuerySerializer(serializers.Serializer):
    prefix = serializers.CharField(default="", allow_blank=True, max_length=300)
    cursor = serializers.IntegerField(default=0, min_value=0)


class ReconciliationView(ToolView):
    @property
    def code_type(self) -> dict[str, str]:
        return {"id": "code", "name": self.project.require_rubricator().name}

    def entity(self, node: Node) -> dict[str, Any]:
        above = self.project.tree().hierarchy.lineage(node.code)[-2:-1]
        description = " · ".join([node.code, *(parent.title for parent in above if parent.title)])
        return {"id": node.code, "name": node.title or node.code, "description": description}


class Reconcile(ReconciliationView):
    parser_classes = [FormParser, MultiPartParser]

    def get(self, request: Request, secret: str) -> Response:
        return self.answer(request.query_params, secret)

    def post(self, request: Request, secret: str) -> Response:
        return self.answer(request.data, secret)

    def answer(self, given: Any, secret: str) -> Response:
        if "queries" not in given:
            return Response(self.manifest(secret))
        try:
            queries = validated(QueriesSerializer, {"queries": json.loads(given["queries"])})["queries"]
        except (ValueError, RecursionError) as error:
            raise serializers.ValidationError(_("`queries` must hold a JSON object.")) from error
        records = [
            {"text": query["query"] or "", "context": {p["pid"]: _plain(p["v"]) for p in query["properties"]}}
            for query in queries.values()
        ]
        found = suggest(self.project, **validated(TextsSerializer, {"texts": records}))
        pairs = zip(queries.items(), found, strict=True)
        return Response(
            {name: {"result": self.candidates(each)[: query["limit"]]} for (name, query), each in pairs}
        )

    def candidates(self, prediction: Prediction) -> list[dict[str, Any]]:
        hierarchy = self.project.tree().hierarchy
        return [
            self.entity(hierarchy[code])
            | {
                "score": round(100 * chance, 2),
                "match": code == prediction.code and prediction.status in MATCHED,
                "type": [self.code_type],
                "features": [{"id": "probability", "value": chance}],
            }
            for code, chance in zip(prediction.codes, prediction.probabilities, strict=True)
        ]

    def manifest(self, secret: str) -> dict[str, Any]:
        service = self.request.build_absolute_uri(reverse("tool-reconcile", args=[secret])).rstrip("/")
        # A reconciled cell keeps these addresses, so they hold no key.
        codes = self.request.build_absolute_uri(
            reverse("rubricator", args=[self.project.require_rubricator().pk])
        )
        return {
            "versions": ["0.2"],
            "name": f"Keta: {self.project.name}",
            "identifierSpace": f"{codes}?code=",
            "schemaSpace": codes,
            "defaultTypes": [self.code_type],
            "view": {"url": f"{codes}?code={{{{id}}}}"},
            "preview": {"url": f"{service}/preview/?id={{{{id}}}}", "width": 440, "height": 180},
            "suggest": {
                kind: {"service_url": service, "service_path": f"/suggest/{kind}/"}
                for kind in ("entity", "property")
            },
        }


def _plain(value: Any) -> Any:
    """A cell may come as a list of values, and a value as an entity of some other service."""
    first = next(iter(value), None) if isinstance(value, list) else value
    return first.get("name") or first.get("id") if isinstance(first, dict) else first


class SuggestCodes(ReconciliationView):
    def get(self, request: Request, secret: str) -> Response:
        asked = validated(SuggestionQuerySerializer, request.query_params)
        found = find_codes(self.project, asked["prefix"])[asked["cursor"] :]
        return Response({"result": [self.entity(self.project.tree().node(each.code_id)) for each in found]})


class SuggestColumns(ReconciliationView):
    def get(self, request: Request, secret: str) -> Response:
        """The columns beside the name that the project's model or rules read."""
        asked = validated(SuggestionQuerySerializer, request.query_params)
        columns = coder_of(self.project).model.columns if active_version(self.project) else ()
        found = [{"id": name, "name": name} for name in columns if fold(asked["prefix"]) in fold(name)]
        return Response({"result": found[asked["cursor"] :]})


class PreviewCode(ReconciliationView):
    def get(self, request: Request, secret: str) -> HttpResponse:
        hierarchy, code = self.project.tree().hierarchy, request.query_params.get("id", "")
        if code not in hierarchy:
            raise Http404
        *above, node = hierarchy.lineage(code)
        page: Any = render(request._request, "tools/preview.html", {"node": node, "above": above})
        page["Content-Security-Policy"] = "default-src 'none'; style-src 'self'"
        page.xframe_options_exempt = True
        return page
