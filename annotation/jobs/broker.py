"""The Celery application. A message holds only a job's id; the job table is the truth."""

from celery import Celery
from django.conf import settings

app = Celery("keta", fixups=[])  # the runner looks after database connections itself
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_transport_options={"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
    if settings.REDIS_URL
    else {"polling_interval": 0.02},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    # Messages are acknowledged early and never resent: leases, not the broker, bring back lost work.
    task_acks_late=False,
    task_publish_retry=False,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
app.set_default()
