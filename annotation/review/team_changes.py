"""The changes that can leave a blind answer with nobody to give the second."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from annotation.accounts.models import User
from annotation.projects.lifecycle import project_restored
from annotation.projects.models import Membership, Project
from annotation.review.blind import release_stranded_answers


@receiver([post_save, post_delete], sender=Membership)
def member_changed(instance: Membership, created: bool = False, **signal: Any) -> None:
    if not created:
        # A source's team says who may work in its facets.
        for project in Project.objects.filter(corpus__projects=instance.project_id):
            release_stranded_answers(project)


@receiver(post_save, sender=User)
def account_changed(instance: User, **signal: Any) -> None:
    if not instance.is_active:
        for project in Project.objects.filter(memberships__user=instance):
            release_stranded_answers(project)


@receiver(project_restored)
def catch_up(project: Project, **signal: Any) -> None:
    release_stranded_answers(project)
