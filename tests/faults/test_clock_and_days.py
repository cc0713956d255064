"""Game days, while a real server's clock is set."""

from tests.faults.client import Client
from tests.faults.shifted import ShiftedServer


def test_a_jump_starts_a_day_only_when_staff_agree_and_it_can_be_taken_back(data):
    with ShiftedServer(data, "--demo") as server:
        staff = Client.signed_in(server, "staff")
        path = f"characters/{staff.create('characters/', name='Al', bones=9)['id']}/"

        def after_spending():
            staff.create(f"{path}spends/", pool="fatigue", amount=1)
            return staff.get("today/")["number"], staff.get(path)["pools"]["fatigue"]["total"]

        def agree():
            return staff.create("clock/", now=staff.get("clock/")["now"])

        assert after_spending() == (1, 1)
        server.shift(days=-3)
        assert after_spending() == (1, 2)
        server.shift(days=5)
        assert after_spending() == (1, 3)
        server.shift(hours=-23)
        mistake = agree()
        assert after_spending() == (2, 1)
        server.shift(hours=-25)
        staff.create(f"days/{mistake['id']}/take-back/")
        assert after_spending() == (1, 5)
        assert agree()["number"] == 1
        server.shift(hours=25)
        agree()
        assert after_spending() == (2, 1)
