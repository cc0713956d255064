"""Quick ways, through the API, to the point where a browser test begins."""

from urllib.parse import urlsplit


def api(page, path, body=None):
    origin = "://".join(urlsplit(page.url)[:2])
    url = f"{origin}/api/v1/campaigns/demo/{path}"
    if body is None:
        response = page.request.get(url)
    else:
        page.request.get(f"{origin}/c/demo/more/")
        token = next(each["value"] for each in page.context.cookies() if "csrf" in each["name"])
        response = page.request.post(url, data=body, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json() if response.body() else None


def id_of(staff, kind, name):
    return next(each["id"] for each in api(staff, f"{kind}/")["results"] if name in each["name"])


def sign_in_as(staff, player, page, origin):
    link = api(staff, f"members/{id_of(staff, 'members', player)}/link/", {})["url"]
    page.goto(f"{origin}/in/#{link.partition('#')[2]}")
    page.wait_for_url("**/c/demo/**")
    return page


def open_duel(staff, white, black, **terms):
    """Returns the path of its board."""
    sides = {"challenged": white, "challenger": black}
    ids = {side: id_of(staff, "characters", name) for side, name in sides.items()}
    challenge = f"challenges/{api(staff, 'challenges/', ids)['id']}/"
    version = api(staff, f"{challenge}terms/", terms)["progress"]["version"]
    api(staff, f"{challenge}acceptance/", {"version": version})
    return f"/c/demo/duels/{api(staff, f'{challenge}opening/', {'waiver': 'A test'})['duel']}/"
