"""Prometheus metrics, recorded once at the end of each request."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest

from syllog.serving.call import Call

BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.04, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Counter(
            "syllog_requests", "Replies sent", ["operation", "status"], registry=registry
        )
        self._latency = Histogram(
            "syllog_request_seconds", "Time to reply", ["operation"], buckets=BUCKETS, registry=registry
        )
        self._stages = Histogram(
            "syllog_stage_seconds",
            "A request's time in a stage",
            ["stage"],
            buckets=BUCKETS,
            registry=registry,
        )
        self._counters = {
            "cache": Counter(
                "syllog_cache_lookups", "Hits and misses", ["kind", "result"], registry=registry
            ),
            "verdicts": Counter("syllog_verdicts", "Verdicts given", ["label", "reason"], registry=registry),
        }

    def record(self, operation: str, status: int, seconds: float, call: Call) -> None:
        self._requests.labels(operation, status).inc()
        self._latency.labels(operation).observe(seconds)
        for stage, spent in list(call.seconds.items()):
            self._stages.labels(stage).observe(spent)
        for (metric, *labels), times in list(call.counts.items()):
            if times:
                self._counters[metric].labels(*labels).inc(times)

    def render(self) -> bytes:
        return generate_latest(self._registry)
