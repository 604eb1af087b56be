"""Work checks its own deadline, but a thread cannot be stopped between checks. Its caller gets a reply."""

import asyncio
import time

from syllog.serving.call import Call

# Work that stops at its deadline knows more than we do, so it gets a moment to say so.
GRACE_SECONDS = 0.25
# The work may bring the deadline forward, once it has read the request.
POLL_SECONDS = 0.1


async def ends_in_time(working: asyncio.Future[bytes], call: Call) -> bool:
    while not working.done():
        left = call.deadline + GRACE_SECONDS - time.monotonic()
        if left <= 0:
            working.add_done_callback(asyncio.Future.exception)  # Or asyncio logs it, with the user's text.
            return False
        await asyncio.wait([working], timeout=min(left, POLL_SECONDS))
    return True
