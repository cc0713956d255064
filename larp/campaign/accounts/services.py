from axes.utils import reset

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.accounts.models import Revocation, User
from larp.campaign.accounts.passwords import NewPassword


@writing()
def create_account(username: str, password: NewPassword, *, is_site_owner: bool = False) -> User:
    username = User.normalize_username(username)
    if User.objects.filter(username=username).exists():
        raise Invalid.field("username", f"The username {username} is taken. Choose another.")
    user = User(username=username, password=password.hashed, is_site_owner=is_site_owner)
    save_valid(user)
    return user


@writing()
def set_password(user: User, password: NewPassword) -> User:
    """Change the password, which signs out its sessions and lifts any wait after wrong ones."""
    user.refresh_from_db(fields=["password"])
    replace_password(user, password.hashed)
    reset(username=user.username)
    return user


def replace_password(user: User, hashed: str) -> None:
    """Store a password's hash, and revoke the old one for good. Call it in a transaction."""
    if hashed != user.password:
        Revocation.objects.get_or_create(id=user.password_id)
        user.password = hashed
        user.save(update_fields=["password"])
