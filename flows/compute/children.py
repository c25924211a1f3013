"""Child processes that never outlive the process that started them."""

import os
import subprocess
import sys
import threading
import time
from typing import Any

_PARENT = "LJP_PARENT_PID"


def start_child(module: str, *arguments: str, env: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
    """Run a module whose first step is `follow_parent`. It has a process group of its own: Ctrl-C is for the parent."""
    # -P, or a folder called `flows` in the user's directory would be imported in place of ours.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=env | {_PARENT: str(os.getpid())}, process_group=0, **options)


def follow_parent() -> None:
    parent = int(os.environ[_PARENT])

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
