"""How a person likes their desk. It lasts for their session, in all projects."""

from typing import NamedTuple

from annotation.review.queue import Order
from annotation.web.guards import Request
from annotation.web.validation import out_of_date


class Preferences(NamedTuple):
    order: str = Order.GAIN.value
    lists: bool = True
    """Whether the desk brings up a code's list where that is quicker."""

    @property
    def offers_lists(self) -> bool:
        return self.lists and self.order in (Order.GAIN, Order.EASIEST)

    @property
    def title(self) -> str:
        return str(Order(self.order).label)


def preferences_of(request: Request) -> Preferences:
    return Preferences(*request.session.get("desk", ()))


def save_preferences(request: Request, order: str, *, lists: bool) -> None:
    if order not in Order.values:
        raise out_of_date()
    request.session["desk"] = [order, lists]
