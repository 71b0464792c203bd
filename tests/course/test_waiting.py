import threading
from concurrent.futures import ThreadPoolExecutor

from grader.course import waiting
from grader.course.waiting import WaitingRoom
from tests.processes import eventually


def test_in_a_crowd_only_a_patient_request_waits_longer(service, monkeypatch):
    room, scored, looks = WaitingRoom(service), threading.Event(), []

    def ready():
        looks.append(1)
        return scored.is_set()

    monkeypatch.setattr(waiting, "_WAIT_SECONDS", 600)
    monkeypatch.setattr(waiting, "_PATIENCE_SECONDS_EACH", 600)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(room.wait, 1, ready, patient=False)
        eventually(lambda: len(looks) == 1)
        monkeypatch.setattr(waiting, "_WAIT_SECONDS", 0)
        patient = pool.submit(room.wait, 1, ready, patient=True)
        eventually(lambda: len(looks) == 2)
        room.wait(1, ready, patient=False)
        still_waiting = not patient.done()
        scored.set()
        room.tell(1)
    assert still_waiting
