import gc
import time
from concurrent.futures import ThreadPoolExecutor

from scaffold.reply import parse_reply, render_reply


def test_replies_can_be_parsed_on_several_threads_at_once():
    old = "".join(f"def f{n}():\n    return [{n}]\n" for n in range(60)).encode()
    new = old + b"def g():\n    ...\n"
    reply = render_reply({"a.py": new})

    def parse(depth):
        return parse(depth - 1) if depth else parse_reply(reply, {"a.py": old}, cut_off=False)

    def switch_thread(*_):  # as a socket's finaliser does, in the middle of building a tree
        time.sleep(0.0001)

    expected = parse(0)
    gc.callbacks.append(switch_thread)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(result == expected for result in pool.map(parse, range(40)))
    finally:
        gc.callbacks.remove(switch_thread)
