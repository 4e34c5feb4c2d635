"""Whose request runs when, on a simulated clock."""

from dataclasses import dataclass
from itertools import count
from math import inf
from threading import Event, Thread

import pytest

from lexema.web.access.hosts import client_network
from lexema.web.server import preemption
from lexema.web.server.scheduling import Client, Turns


@dataclass
class Request:
    client: Client
    arrival: float
    cost: float
    start: float = inf
    connected: bool = True


def steady(address, cost, count, every=0.0, curator=""):
    return [Request(Client(address, curator), n * every, cost) for n in range(count)]


def simulate(*groups):
    """Sets each request's start."""
    coming = sorted((each for group in groups for each in group), key=lambda each: each.arrival)
    turns, running, now = Turns(), [], 0.0
    while True:
        start, client = turns.next_start(now)
        ending = min(running, key=lambda each: each.start + each.cost, default=None)
        end = ending.start + ending.cost if ending else inf
        now = min(start, end, coming[0].arrival if coming else inf)
        if now == inf:
            return
        if now == end:
            running.remove(ending)
            turns.finish(ending.client, ending.start, ending.cost, now)
        elif now == start:
            running.append(turns.start(client, now))
            running[-1].start = now
        else:
            turns.add(coming.pop(0), now)


def longest_wait(requests):
    return max(each.start - each.arrival for each in requests)


@pytest.mark.parametrize("cost", [0.3, 2])
def test_a_costly_client_gets_a_small_share_while_others_search(cost):
    costly, others = steady("a", cost, 300), steady("b", 0.003, 200, every=0.5)
    simulate(costly, others)
    assert longest_wait(others) == 0
    assert 10 < sum(each.cost for each in costly if 20 < each.start < 100) < 24
    assert longest_wait(costly) < inf


def test_a_costly_client_never_rests_for_nobody():
    simulate(costly := steady("a", 1, 100), steady("a", 0.003, 100, every=1, curator="ana"))
    assert longest_wait(costly) <= 100


def test_a_busy_office_with_an_export_now_and_then_hardly_waits():
    pages, exports = steady("a", 0.03, 1200, every=0.1), steady("a", 2, 6, every=20)
    simulate(pages, exports, steady("b", 0.003, 120, every=1))
    assert longest_wait(pages + exports) < 0.2


def test_a_curator_does_not_wait_for_her_office():
    curator = steady("a", 0.02, 60, every=1, curator="ana")
    simulate(steady("a", 2, 50), curator, steady("b", 0.003, 60, every=1))
    assert longest_wait(curator) == 0


def test_who_gives_way():
    turns, flood, costly, browser = Turns(), Client("a"), Client("b"), Client("c")
    for each in steady("a", 0.01, 30):
        turns.add(each, 0)
    assert not turns.is_greedy(flood, 0)
    for each in steady("b", 1, 2) + steady("c", 0.01, 5):
        turns.add(each, 0)
    turns.start(costly, 0)
    turns.finish(costly, 0, 1, 1)
    assert [turns.is_greedy(each, 1) for each in (flood, costly, browser)] == [True, True, False]


@pytest.mark.parametrize(
    ("longest_pause", "is_busy", "waits"),
    [(60, True, True), (0.01, True, False), (60, False, False)],
    ids=["beside busy work", "not for ever", "not while the other waits"],
)
def test_a_low_priority_thread_pauses(monkeypatch, longest_pause, is_busy, waits):
    def work():
        with priorities.low():
            done.set()

    monkeypatch.setattr(preemption, "LONGEST_PAUSE", longest_pause)
    monkeypatch.setattr(preemption, "process_time", count(step=int(is_busy)).__next__)
    priorities, done = preemption.Priorities(), Event()
    with priorities.high():
        Thread(target=work).start()
        assert done.wait(0.3 if waits else 30) != waits
    assert done.wait(30)


@pytest.mark.parametrize(
    ("one", "other", "are_same"),
    [
        ("2001:db8::1", "2001:DB8:0:0:ffff::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("[2001:db8::1]:4000", "2001:db8::2", True),
        ("fe80::1%eth0", "fe80::2", True),
        ("::ffff:192.0.2.1", "192.0.2.1:4000", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("unknown", "", False),
    ],
)
def test_what_counts_as_one_address(one, other, are_same):
    assert (client_network(one) == client_network(other)) == are_same
