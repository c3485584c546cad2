"""Every dictionary was everybody's. Give each to its team, and publish only what is plainly common."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

GIVEN_NAME = re.compile(r"(?:Words of project|Слова проекта) (\d{1,18})")
GENERAL_FROM = 5000


def find_owners(apps: Any, schema_editor: Any) -> None:
    Dictionary = apps.get_model("dictionaries", "StoredDictionary")
    Project = apps.get_model("projects", "Project")
    Proposal = apps.get_model("vocabulary", "Proposal")
    accepted = defaultdict(list)
    for proposal in Proposal.objects.filter(state="accepted"):
        accepted[proposal.entry["kind"], proposal.entry["word"]].append(proposal)
    for dictionary in Dictionary.objects.all():
        users = set(Project.objects.filter(dictionaries=dictionary).values_list("pk", flat=True))
        # The projects whose own words it holds.
        sources = {int(named[1])} if (named := GIVEN_NAME.fullmatch(dictionary.name)) else set()
        entries = dictionary.entries.values_list("kind", "word", "synonyms", "added_in")
        for kind, word, synonyms, added_in in entries:
            for proposal in accepted.get((kind, word), ()):
                if proposal.entry["synonyms"] == synonyms:
                    sources.add(proposal.project_id)
                    if added_in is None:
                        Proposal.objects.filter(pk=proposal.pk).update(waits_in=dictionary)
        dictionary.published = not sources and (len(users) > 1 or len(entries) >= GENERAL_FROM)
        owners = sources or users
        if len(owners) == 1 and not dictionary.published:
            dictionary.project = Project.objects.filter(pk__in=owners, deleted=False).first()
        dictionary.save()


class Migration(migrations.Migration):
    dependencies = [("vocabulary", "0002_teams"), ("dictionaries", "0003_teams")]

    operations = [migrations.RunPython(find_owners, migrations.RunPython.noop)]
