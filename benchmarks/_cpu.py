import os
import subprocess


def cpu_seconds(command):
    """The user and system time of one process, with its threads. Needs POSIX."""
    before = os.times()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    after = os.times()
    return (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )
