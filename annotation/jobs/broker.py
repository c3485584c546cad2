"""The Celery application. A message holds only a job's id; the job table is the truth."""

import os
import ssl

from celery import Celery
from django.conf import settings

# They are meant for another application, and Celery would let them overrule what is set here.
for name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[name]

VERIFIED = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

app = Celery("keta", fixups=[])  # the runner looks after database connections itself
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_use_ssl=VERIFIED if settings.REDIS_URL.startswith("rediss://") else False,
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
