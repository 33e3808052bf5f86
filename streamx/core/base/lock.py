"""The one lock under which records are read, changed, moved and freed.

A parse moves and frees records that a node in another thread may be pointing at. So a parse holds
this lock while it works, and every method of a node holds it while it runs. Neither holds it while
a user's function runs, because that function may wait for another thread. There is one lock for
all documents, since an edit can move a node from one to another.

Where speed matters, call `acquire` and `release`. Elsewhere, write `with lock.HELD:`.
"""

import os
from _thread import LockType, RLock, allocate_lock
from typing import Any

from streamx.core.base import memory
from streamx.core.base.native import COMPILED

# Compiled code keeps the GIL between two lines, so two numbers serve as a much cheaper lock.
_USES_COUNT = COMPILED
_owner = 0
_depth = 0
_waiting: list[tuple[int, LockType]] = []  # With the thread's id, if it is to be handed the lock.
_rlock: Any = RLock()


def acquire() -> None:
    """A thread that holds the lock may acquire it again."""
    global _owner, _depth
    if not _USES_COUNT:
        _rlock.acquire()
    elif _depth and _owner != memory.thread_id():
        _wait_for_turn()
    else:
        _owner = memory.thread_id()
        _depth += 1


def release() -> None:
    """Do nothing in a thread that does not hold it: Ctrl-C may have cut `acquire` short."""
    global _depth
    if not _USES_COUNT:
        if _rlock._is_owned():
            _rlock.release()
    elif _depth and _owner == memory.thread_id():
        _depth -= 1
        if not _depth and _waiting:
            _wake_next()


def give_way() -> None:
    """Between two steps of a parse, let other threads run, and use records too."""
    release()
    try:
        memory.check_signals()
    finally:
        acquire()


def _wait_for_turn() -> None:
    """Try again once the lock is free. Only a thread that has failed twice is handed the lock.

    Handing it over every time would make two busy threads swap after each call or batch.
    """
    _sleep(0)
    if _depth:
        _sleep(memory.thread_id())
    else:
        acquire()


def _sleep(heir: int) -> None:
    gate = allocate_lock()
    gate.acquire()
    turn = (heir, gate)
    _waiting.append(turn)
    if not _depth:  # Making those objects can run a finaliser, and so let the owner finish.
        _wake_next()
    try:
        gate.acquire()
    except BaseException:
        if turn in _waiting:
            _waiting.remove(turn)
        elif heir:
            release()
        elif not _depth and _waiting:
            _wake_next()
        raise


def _wake_next() -> None:
    global _owner, _depth
    heir, gate = _waiting.pop(0)
    if heir:
        _owner, _depth = heir, 1
    gate.release()


def _reset_after_fork() -> None:
    """The other threads do not exist in a child process."""
    global _depth, _rlock
    _waiting.clear()
    if _owner != memory.thread_id():
        _depth = 0
    if not _rlock._is_owned():
        _rlock = RLock()


class Held:
    def __enter__(self) -> None:
        acquire()

    def __exit__(self, *exception: object) -> None:
        release()


class Released:
    """For a call of a user's function, or a wait for input or output, from under the lock.

    Some such code also runs without the lock, as while the kind of input is found out.
    """

    def __enter__(self) -> None:
        if _USES_COUNT:
            self._was_held = _depth != 0 and _owner == memory.thread_id()
        else:
            self._was_held = _rlock._is_owned()
        release()

    def __exit__(self, *exception: object) -> None:
        if self._was_held:
            acquire()


HELD = Held()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_after_fork)
