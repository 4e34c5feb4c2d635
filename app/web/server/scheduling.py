"""Fair queueing: shares the server's threads and its one interpreter among clients.

Requests wait in a queue for each client, holding no thread, and the clients take turns. A client
runs one request at a time, and a few more only beside slow ones. Processor time beyond FREE_COST
is charged to the client as debt, like a leaky bucket. While other addresses are using the server,
a client with debt or a long queue runs at low priority, and one with much debt also waits between
its requests.
"""

import logging
from collections import deque
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from math import inf
from threading import Condition, Thread
from time import monotonic, thread_time
from typing import NamedTuple, Protocol

from lexema.web.server.preemption import Priorities

# Changes may wait long for a writer, so they have threads of their own.
THREADS_FOR_READS = THREADS_FOR_CHANGES = 12
READS_PER_CLIENT, CHANGES_PER_CLIENT = 3, 6
LONG_QUEUE = 6  # as many requests as a browser sends at once
# The rest are seconds. Costs are processor time, so waiting for a writer is free.
SLOW_REQUEST = 0.1  # a client's next request waits this long for one that is running
FREE_COST = 0.05  # of each request: ordinary use runs up no debt
DEBT_PER_COST = 5  # so a costly client gets a fifth of the time
FORGIVEN_DEBT = 25
LONGEST_REST = 15
RECENT = 30  # an address counts as using the server for this long after a request


class Client(NamedTuple):
    address: str
    curator: str = ""  # so that curators do not wait for the rest of their office
    is_change: bool = False


class QueuedRequest(Protocol):
    client: Client
    connected: bool

    def service(self) -> None: ...

    def cancel(self) -> None: ...


@dataclass
class _Queue:
    waiting: deque[QueuedRequest] = field(default_factory=deque)
    starts: list[float] = field(default_factory=list)  # of its running requests, oldest first
    paid_at: float = -inf  # when its debt, which falls by a second each second, reaches 0
    asked_at: float = -inf

    @property
    def rests_until(self) -> float:
        return self.paid_at - FORGIVEN_DEBT


class Turns:
    """Decides whose request runs next. It has no threads and no clock of its own."""

    def __init__(self) -> None:
        self._busy: dict[Client, _Queue] = {}  # with requests waiting or running; next turn first
        self._recent: dict[Client, _Queue] = {}  # the latest to ask is last

    def add(self, task: QueuedRequest, now: float) -> None:
        client = task.client
        queue = self._recent.pop(client, None) or self._busy.get(client) or _Queue()
        self._recent[client] = self._busy[client] = queue
        queue.asked_at = now
        queue.waiting = deque(each for each in queue.waiting if each.connected)
        queue.waiting.append(task)
        while self._recent[oldest := next(iter(self._recent))].asked_at < now - 2 * RECENT:
            del self._recent[oldest]

    def next_start(self, now: float) -> tuple[float, Client | None]:
        """Who is next, and when, unless a request comes or ends before that."""
        running = {False: 0, True: 0}
        for client, queue in self._busy.items():
            running[client.is_change] += len(queue.starts)
        threads = {False: THREADS_FOR_READS, True: THREADS_FOR_CHANGES}
        starts = (
            (self._earliest_start(client, queue, now), client)
            for client, queue in self._busy.items()
            if queue.waiting and running[client.is_change] < threads[client.is_change]
        )
        return min(starts, key=lambda start: start[0], default=(inf, None))

    def start(self, client: Client, now: float) -> QueuedRequest:
        queue = self._busy[client] = self._busy.pop(client)
        queue.starts.append(now)
        return queue.waiting.popleft()

    def finish(self, client: Client, started: float, cost: float, now: float) -> None:
        queue = self._busy[client]
        queue.starts.remove(started)
        if cost > FREE_COST and not client.is_change:
            paid_at = max(queue.paid_at, started) + DEBT_PER_COST * (cost - FREE_COST)
            queue.paid_at = min(paid_at, now + FORGIVEN_DEBT + LONGEST_REST)
        if not queue.starts and not queue.waiting:
            del self._busy[client]

    def is_greedy(self, client: Client, now: float) -> bool:
        """Whether it runs at low priority: it asks for much, and competes with other requests."""
        queue = self._busy[client]
        asks_much = queue.paid_at > now or len(queue.waiting) >= LONG_QUEUE
        return asks_much and (len(queue.starts) > 1 or self._shared_until(client, now) > now)

    def waiting(self) -> list[QueuedRequest]:
        return [task for queue in self._busy.values() for task in queue.waiting]

    def _earliest_start(self, client: Client, queue: _Queue, now: float) -> float:
        if queue.starts:
            most = CHANGES_PER_CLIENT if client.is_change else READS_PER_CLIENT
            # More threads for a costly client would only take the interpreter from the others.
            if len(queue.starts) >= most or queue.paid_at > now + FORGIVEN_DEBT / 2:
                return inf
            return max(now, queue.starts[-1] + SLOW_REQUEST)
        if queue.rests_until <= now:
            return now
        return max(now, min(queue.rests_until, self._shared_until(client, now)))

    def _shared_until(self, client: Client, now: float) -> float:
        """Until when another address counts as using the server."""
        others = (
            other.asked_at
            for each, other in reversed(self._recent.items())
            if each.address != client.address and other.rests_until <= now
        )
        return next(others, -inf) + RECENT


class Dispatcher:
    """Runs requests as `Turns` decides, in place of waitress's one queue."""

    def __init__(self) -> None:
        self._turns = Turns()
        self._priorities = Priorities()
        self._changed = Condition()
        self._is_stopped = False
        self._threads: list[Thread] = []
        self._idle = 0

    def add_task(self, task: QueuedRequest) -> None:
        with self._changed:
            self._turns.add(task, monotonic())
            self._wake_thread()

    def shutdown(self, timeout: float = 5) -> None:
        """Drop the waiting requests, and give the running ones some time to end."""
        with self._changed:
            self._is_stopped = True
            for task in self._turns.waiting():
                task.cancel()
            self._changed.notify_all()
        end = monotonic() + timeout
        for thread in self._threads:
            thread.join(max(end - monotonic(), 0))

    def _wake_thread(self) -> None:
        if self._idle:
            self._changed.notify()
        elif len(self._threads) < THREADS_FOR_READS + THREADS_FOR_CHANGES:
            self._threads.append(Thread(target=self._work, name="lexema-request", daemon=True))
            self._threads[-1].start()

    def _work(self) -> None:
        while turn := self._take_turn():
            client, task, started, priority = turn
            before = thread_time()
            try:
                with priority:
                    task.service()
            except BaseException:
                logging.getLogger(__name__).exception("A request failed.")
            with self._changed:
                self._turns.finish(client, started, thread_time() - before, monotonic())

    def _take_turn(
        self,
    ) -> tuple[Client, QueuedRequest, float, AbstractContextManager[None]] | None:
        with self._changed:
            while not self._is_stopped:
                start, client = self._turns.next_start(now := monotonic())
                if client and start <= now:
                    task = self._turns.start(client, now)
                    if self._turns.next_start(now)[0] < inf:
                        self._wake_thread()
                    return client, task, now, self._priority(client, now)
                self._idle += 1
                self._changed.wait(start - now if start < inf else None)
                self._idle -= 1
            return None

    def _priority(self, client: Client, now: float) -> AbstractContextManager[None]:
        if client.is_change:
            return nullcontext()
        is_greedy = self._turns.is_greedy(client, now)
        return self._priorities.low() if is_greedy else self._priorities.high()
