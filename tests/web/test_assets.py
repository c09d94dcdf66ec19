import re


def test_only_a_file_of_the_current_version_may_be_kept_for_good(bare):
    def caching(path):
        answer = bare.request("GET", path)
        return answer.status, answer.headers["Cache-Control"]

    (version,) = set(re.findall(r'"(/v/\w+)/', bare.request("GET", "/").data.decode()))
    for path in (
        "/static/lib/api.js",
        "/static/css/base.css",
        "/games/kobolde/art.svg",
        "/words/kobolde/de.json",
    ):
        assert caching(version + path) == (200, "max-age=31536000, immutable")
        assert caching(path) == (200, "no-cache")
        assert caching("/v/0" + path) == caching(version + path + "x") == (404, "no-store")
    assert caching("/") == (200, "no-store")
    assert caching(f"{version}/static/..%2Fassets.py")[0] == 404
