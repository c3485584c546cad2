from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination

LARGEST_ID = 2**63 - 1


class Cursor(CursorPagination):
    """Oldest first, so that a client which follows `next` meets every row once while more are added."""

    ordering = "id"
    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 1000

    def decode_cursor(self, request: Any) -> Any:
        cursor = super().decode_cursor(request)
        position = str(cursor.position) if cursor and cursor.position is not None else "0"
        if not (position.isascii() and position.isdigit() and len(position) < len(str(LARGEST_ID))):
            raise NotFound(self.invalid_cursor_message)
        return cursor
