"""One module a resource: its serializers, then its operations."""
