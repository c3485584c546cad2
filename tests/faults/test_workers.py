"""The job system under real workers and brokers."""

import signal

from benchmarks.server import wait_for
from tests.faults.installation import children_of, is_alive


def test_a_long_job_does_not_hold_up_a_quick_one(keta):
    with keta.gate("long-note.1.before") as gate:
        long_job = keta.start_job("long-note")
        gate.wait()
        assert keta.outcome(keta.start_job("note")) == "done"
    assert keta.outcome(long_job) == "done"


def test_a_job_that_kills_every_worker_fails_and_says_so(keta):
    job = keta.start_job("crash")
    assert keta.outcome(job) == "failed"
    assert "stopped three times" in keta.web.get(f"/jobs/{job}/").text
    assert keta.outcome(keta.start_job("note")) == "done"


def test_a_stuck_job_can_be_cancelled(keta):
    with keta.gate("note.1.before") as gate:
        job = keta.start_job("note")
        worker = gate.wait()
        keta.web.post(f"/jobs/{job}/cancel/")
        assert keta.outcome(job) == "cancelled"
        assert not is_alive(worker)


def test_a_stalled_job_is_ended_and_a_slow_one_is_not(embedded):
    with embedded.gate("note.1.before") as gate:
        job = embedded.start_job("note")
        gate.wait()
        lease = f"SELECT lease_until FROM jobs_job WHERE id = {job}"
        first = embedded.value(lease)
        wait_for(lambda: embedded.value(lease) > first, "a heartbeat")
        embedded.rows(f"UPDATE jobs_job SET reported_at = '2020-01-01' WHERE id = {job}")
        assert embedded.outcome(job) == "failed"
    assert "made no progress" in embedded.web.get(f"/jobs/{job}/").text


def test_ctrl_c_stops_everything_and_the_job_goes_on_after_a_restart(embedded):
    with embedded.gate("note.1.uncommitted") as gate:
        job = embedded.start_job("note")
        gate.wait()
        workers = children_of(embedded.process.pid)
        embedded.process.send_signal(signal.SIGINT)
        assert embedded.process.wait() == 0
    assert len(workers) == 4
    assert not any(map(is_alive, workers))
    assert embedded.rows(f"SELECT state, attempts FROM jobs_job WHERE id = {job}") == [("queued", 0)]
    embedded.start()
    assert embedded.outcome(job) == "done"


def test_workers_share_parts_and_one_takes_over_from_another(team_server):
    second = team_server.spawn("worker", "--lane", "long")
    with team_server.gate("long-note.1.before") as gate:
        job = team_server.start_job("spread-notes", parts=4)
        wait_for(lambda: len(set(gate.arrivals())) == 4, "each medium and long worker to take a part")
        doomed = children_of(second.pid)
        second.kill()
        wait_for(lambda: not any(map(is_alive, doomed)), "the orphaned workers to end")
    assert team_server.outcome(job) == "done"
    attempts = team_server.rows(f"SELECT attempts FROM jobs_job WHERE parent_id = {job} ORDER BY attempts")
    assert attempts == [(1,), (1,), (2,), (2,)]


def test_a_message_delivered_twice_runs_its_job_once(team_server):
    with team_server.gate("note.1.before") as gate:
        job = team_server.start_job("note")
        gate.wait()
        for lane in ("quick", "long"):  # the busy worker gets it afterwards, and the idle one at once
            assert team_server.web.post(f"/probe/repeat/{job}/{lane}/").json()["sent"]
        assert team_server.outcome(team_server.start_job("long-note")) == "done"
    assert team_server.outcome(team_server.start_job("note")) == "done"
    assert (team_server.outcome(job), team_server.times_started(job)) == ("done", 1)


def test_jobs_outlive_redis(team_server, redis):
    with team_server.gate("note.1.before") as gate:
        running = team_server.start_job("note")
        gate.wait()
        queued = team_server.start_job("note")
        redis.stop()
        try:
            unannounced = team_server.start_job("long-note")
            assert team_server.web.get("/ready/").json()["redis"] == "failing"
        finally:
            redis.start()
    jobs = (running, queued, unannounced)
    assert [(team_server.outcome(job), team_server.times_started(job)) for job in jobs] == [("done", 1)] * 3
    assert team_server.web.get("/ready/").is_success


def test_a_worker_that_hears_no_messages_is_replaced(team_server):
    job = team_server.start_job("deafen")
    assert team_server.outcome(job) == "done"
    left = team_server.value(f"SELECT result FROM jobs_job WHERE id = {job}")["left"]
    assert team_server.outcome(left) == "done"
    assert len(team_server.rows(f"SELECT DISTINCT worker FROM jobs_job WHERE id IN ({job}, {left})")) == 2
