from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.cast import PASSWORD, browser_of


def test_a_phone_is_signed_in_again_once_a_clock_that_ran_ahead_is_right(cast, time_machine):
    phone, now = browser_of(cast.player), timezone.now()
    time_machine.move_to(now + timedelta(days=100))
    assert phone.get(cast.url("sheet-snapshot")).status_code == 401
    phone.get("/sign-in/")
    time_machine.move_to(now)
    assert phone.get(cast.url("sheet-snapshot")).status_code == 200


def test_signing_in_over_a_lapsed_session_never_uses_its_key(cast, time_machine):
    laptop = browser_of(cast.staff)
    lapsed = laptop.cookies[settings.SESSION_COOKIE_NAME].value
    time_machine.move_to(timezone.now() + timedelta(days=100))
    laptop.post("/sign-in/", {"username": "staff", "password": PASSWORD})
    assert laptop.get(cast.url("events")).status_code == 200
    assert laptop.cookies[settings.SESSION_COOKIE_NAME].value != lapsed


def test_signing_out_of_a_lapsed_session_is_for_good(cast, time_machine):
    phone, now = browser_of(cast.player), timezone.now()
    time_machine.move_to(now + timedelta(days=100))
    phone.post("/sign-out/")
    assert phone.cookies[settings.SESSION_COOKIE_NAME].value == ""
    assert not Session.objects.exists()
