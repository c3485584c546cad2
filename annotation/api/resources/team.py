from typing import Any

from django.urls import reverse
from rest_framework import serializers

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import RoleField, name_of
from annotation.projects.invitations import invite, revoke_invitation
from annotation.projects.members import add_member, change_role, remove_member
from annotation.projects.models import Invitation, Membership, Role


class MemberSerializer(serializers.ModelSerializer):
    username = name_of("user")
    role = RoleField()

    class Meta:
        model = Membership
        fields = ["id", "username", "role"]


class RoleSerializer(serializers.Serializer):
    role = RoleField()


class NewMemberSerializer(RoleSerializer):
    username = serializers.CharField(max_length=150)


class InvitationSerializer(serializers.ModelSerializer):
    role = RoleField()
    link = serializers.URLField(read_only=True, help_text="Shown once, when the invitation is made.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "note", "expires_at", "link"]
        read_only_fields = ["expires_at"]


class Members(ProjectResource, Readable):
    serializer_class = MemberSerializer
    readers = Role.MANAGER

    def objects(self) -> Any:
        return self.project.memberships.select_related("user")

    @operation(body=NewMemberSerializer, returns=MemberSerializer, status=201)
    def create(self, username: str, role: Role) -> Membership:
        return add_member(self.project, username, role, by=self.user)

    @operation(body=RoleSerializer, returns=MemberSerializer, even_archived=True)
    def update(self, role: Role) -> Membership:
        change_role(self.get_object(), role, by=self.user)
        return self.get_object()

    @operation(even_archived=True)
    def destroy(self) -> None:
        remove_member(self.get_object(), by=self.user)


class Invitations(ProjectResource, Readable):
    serializer_class = InvitationSerializer
    readers = Role.MANAGER

    def objects(self) -> Any:
        return self.project.invitations.open()

    @operation(body=InvitationSerializer, returns=InvitationSerializer, status=201)
    def create(self, role: Role, note: str = "") -> dict[str, Any]:
        invitation, token = invite(self.project, role, by=self.user, note=note)
        return vars(invitation) | {"link": self.request.build_absolute_uri(reverse("join", args=[token]))}

    @operation()
    def destroy(self) -> None:
        revoke_invitation(self.get_object(), by=self.user)
