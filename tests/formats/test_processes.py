"""Large jobs in slow formats are parsed in worker processes."""

import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from formats.helpers import PASSAGE
from formats.makers import MAKERS, pdf, write_as

import pocherk
from pocherk.core.errors import PocherkError
from pocherk.core.parallel import cores, limit_jobs
from pocherk.present.wording import wording_in
from pocherk.reading import loader
from pocherk.reading.workers import process_map

pytestmark = pytest.mark.skipif(cores() < 2, reason="needs two cores")

UNGUARDED_SCRIPT = """
import os, time
from pocherk.reading.workers import process_map
naps = [0] + [60] * 50
try:
    for worker in process_map(lambda seconds: time.sleep(seconds) or os.getpid(), naps, str):
        print(worker, flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.filterwarnings("ignore::pocherk.core.errors.PocherkWarning")
def test_processes_give_what_one_core_gives(tmp_path, monkeypatch):
    for number, extension in enumerate(MAKERS):
        write_as(tmp_path / f"A_{number}{extension}", "\n".join([PASSAGE] * (number + 1)))
    (tmp_path / "B_pictured.pdf").write_bytes(pdf([["Раз"], None, ["Два"]]))
    (tmp_path / "B_bad.docx").write_bytes(b"not a document")
    started, lock = [], threading.Lock()

    def split(text):
        with lock:  # Such a tokenizer cannot be sent to another process.
            return text.split()

    monkeypatch.setattr(loader, "BATCH_BYTES", 5_000)
    monkeypatch.setattr(loader, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(loader, "process_map", lambda *it: started.append(it) or process_map(*it))
    with limit_jobs(1):
        alone = pocherk.load(tmp_path, skip_bad=True, tokenizer=split)
    assert not started
    spread = pocherk.load(tmp_path, skip_bad=True, tokenizer=split)
    assert started
    assert (spread, spread.notes) == (alone, alone.notes)
    assert any("B_bad.docx: is cut short" in note for note in spread.notes)
    assert any("B_pictured.pdf: some pages" in note for note in spread.notes)
    russian = " ".join(map(wording_in("ru").text, spread.notes))
    assert "B_bad.docx: файл оборван" in russian and "B_pictured.pdf: некоторые" in russian


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(PocherkError, match="died at the word 3 or soon after") as caught:
        list(process_map(os._exit, [3, 4], "the word {}".format))
    assert "file" not in str(caught.value)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("is_killed", [False, True])
def test_workers_end_with_the_script(tmp_path, is_killed):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as script:
        worker = int(script.stdout.readline())
        assert worker in [child.pid for child in psutil.Process(script.pid).children()]
        if is_killed:
            script.kill()
        else:
            os.killpg(script.pid, signal.SIGINT)
        # Workers share the script's pipes, which close only when all of them have ended.
        printed = script.communicate(timeout=20)
    assert is_killed or printed == ("stopped\n", "")
