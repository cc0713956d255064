import pytest

from tests.cast import browser_of


@pytest.mark.parametrize(
    ("accept", "status"),
    [("*/*", 200), ("application/json", 200), ("text/html, */*;q=0.8", 200), ("text/csv", 406)],
)
def test_the_api_answers_whoever_accepts_json(cast, accept, status):
    reply = browser_of(cast.staff).get(cast.url("api-pools"), headers={"Accept": accept})
    assert (reply.status_code, reply["Content-Type"]) == (status, "application/json")
