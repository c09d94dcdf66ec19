"""How long a phone waits for the board, in round trips. It needs Chromium and the `slow` extra."""

from benchmarks.figures import Figure
from tests.support.served import Served

ROUND_TRIP_MS = 100
MOST_TRIPS = 3
_NOTE_DRAWING = """new MutationObserver(() => {
    if (document.querySelector(".stage > *")) window.drawnAt ??= Date.now();
}).observe(document, { childList: true, subtree: true })"""


def visits(scratch, share):
    from tests.browser.phones import Phones, chromium
    from tests.browser.scenes import shuffled_board, shuffled_path

    with Served(scratch / "data") as table, chromium() as browser:
        for game, laid in ("tutankhamun", shuffled_path), ("kobolde", shuffled_board):
            table.new_game(game, actions=laid())
            phones = Phones(browser, table)
            page = phones("/api/state", key=False, script=_NOTE_DRAWING)
            # The first visit is by the link with the key, as from a QR code.
            first, again = (_visit(page, phones.origin + path) for path in (f"/?key={table.key}", "/"))
            own, beside = (f"{_in_a_row(each)}, of {len(each)} requests" for each in (again, first))
            what, holds = f"round trips until {game} is drawn again", _in_a_row(again) <= MOST_TRIPS
            yield Figure(what, own, f"first visit: {beside}", None, f"{MOST_TRIPS} at most", holds)
            phones.close()


def _visit(page, address):
    """When each request that crossed the network was sent and answered, until the board was drawn."""
    page.goto("about:blank")
    tools, responses, cached = page.context.new_cdp_session(page), [], set()
    tools.on("Network.responseReceived", lambda event: responses.append(event))
    tools.on("Network.requestServedFromCache", lambda event: cached.add(event["requestId"]))
    tools.send("Network.enable")
    slow = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.emulateNetworkConditions", slow)
    page.goto(address)
    drawn = page.wait_for_function("() => window.drawnAt").json_value()
    tools.detach()
    fetched = [event["response"] for event in responses if event["requestId"] not in cached]
    timings = [
        each["timing"] for each in fetched if not each["fromDiskCache"] and each["responseTime"] < drawn
    ]
    return [
        [1000 * each["requestTime"] + each[at] for at in ("sendStart", "receiveHeadersEnd")]
        for each in timings
    ]


def _in_a_row(requests):
    """The most requests of which each was sent only after the one before had its answer."""
    count, free = 0, 0
    for sent, answered in sorted(requests, key=lambda request: request[1]):
        if sent >= free:
            count, free = count + 1, answered
    return count
