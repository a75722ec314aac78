"""What a step's script does in a container only: it may signal and remove all that is there."""

import shlex

from harness.sandbox.step import CONCLUDE, RUN, UNPACK

# Only the shell's builtins follow the command, since it may have left no room for a process.
_COUNT_OOM_KILLS = """
for events in /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control; do
  [ -r $events ] && while read -r key count; do
    [ "$key" = oom_kill ] && oom_kills=$count
  done <$events
done
"""
_SO_FAR = "earlier_oom_kills=$oom_kills\n"
# A process left in the background would hold the output open.
_END_THE_REST = "kill -9 -1 2>/dev/null"
STEP = _COUNT_OOM_KILLS + _SO_FAR + UNPACK + RUN + _COUNT_OOM_KILLS + CONCLUDE + _END_THE_REST

# The root is read-only, so these folders and System V's objects are all that outlives a process.
_WIPE = """
tries=0
while kill -9 -1 2>/dev/null; do
  [ $((tries += 1)) -lt 500 ] && sleep 0.002 || exit
done
for objects in /proc/sysvipc/*; do
  {{ read -r _; read -r _ && exit; }} <$objects
done
find /workspace /tmp /dev/shm /dev/mqueue -mindepth 1 {kept} -delete 2>/dev/null || exit
"""


def wipe(spared: str) -> str:
    """Exits, having printed nothing, if anything is left but the folder `spared` in the home."""
    folder = f"/tmp/{spared}"
    kept = [folder.rpartition("/")[0], folder, f"{folder}/*"] if spared else []
    return _WIPE.format(kept=" ".join(f"! -path {shlex.quote(one)}" for one in kept))
