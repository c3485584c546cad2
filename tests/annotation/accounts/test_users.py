import pytest

from annotation.accounts.users import add_user, set_access
from classifier.messages import InputError
from tests.conftest import PASSWORD


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("USER", PASSWORD, "already an account"),
        ("two words", PASSWORD, "valid username"),
        ("nul\0", PASSWORD, "valid username"),
        ("", PASSWORD, "blank"),
        ("ольга", "short", "too short"),
        ("ольга", "password123", "too common"),
    ],
)
def test_a_bad_account_is_refused_with_the_cause(user, django_user_model, name, password, cause):
    with pytest.raises(InputError, match=cause):
        add_user(name, password)
    assert list(django_user_model.objects.all()) == [user]


@pytest.mark.parametrize(
    "change", [{"administrator": False, "active": True}, {"administrator": True, "active": False}]
)
def test_the_last_administrator_stays(administrator, change):
    with pytest.raises(InputError, match="only administrator"):
        set_access(administrator, **change)
    add_user("second", PASSWORD, administrator=True)
    set_access(administrator, **change)
    assert not (administrator.is_staff and administrator.is_active)
