"""Log lines carry the request's id, and users' text only when `SYLLOG_LOG_TEXT` is set."""

import logging
import traceback

from syllog.errors import InternalError
from syllog.serving.call import current

log = logging.getLogger("syllog")
# Whatever may quote a request goes here.
text_log = logging.getLogger("syllog.text")


def configure(service: str, level: str, log_text: bool) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_request_id)
    handler.setFormatter(
        logging.Formatter(f"%(asctime)s %(levelname)s {service} [%(request_id)s] %(message)s")
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(level.upper())
    text_log.disabled = not log_text


def _add_request_id(record: logging.LogRecord) -> bool:
    record.request_id = current().request_id
    return True


def report_fault(error: Exception) -> InternalError:
    """Logs where an unexpected exception arose, and returns what the caller is told."""
    frames = traceback.extract_tb(error.__traceback__, limit=-12)
    places = " < ".join(f"{frame.filename}:{frame.lineno} {frame.name}" for frame in reversed(frames))
    log.error("%s at %s", type(error).__name__, places)
    text_log.error("%r", error)
    return InternalError(
        "internal_error",
        f"a fault in Syllog ({type(error).__name__}), not in the request; the log has its place",
    )
