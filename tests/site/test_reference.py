import re


def test_every_link_within_the_reference_leads_somewhere(client, db):
    page = client.get("/api/v1/docs/").text
    targets = re.findall(r' id="([^"]+)"', page)
    links = set(re.findall(r'href="#([^"]+)"', page))
    assert {"Character", "Erratum", "Chance"} <= links
    assert links - set(targets) == set()
    assert len(targets) == len(set(targets))
    assert 'a list of <a href="#Chance">' in page
