# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

KERNEL = "4b000000-0000-4000-8000-000000000007"


@pytest.fixture
def jp_server_config():
    return {"ServerApp": {"kernel_manager_class": "demo.kernels.StandInKernelManager"}}


@pytest.mark.parametrize("action", ["restart", "interrupt"])
async def test_a_failure_gives_the_kernel_its_cause_and_its_state(jp_fetch, jp_serverapp, action):
    jp_serverapp.kernel_manager.add(KERNEL, execution_state="busy", fault="process is a zombie")
    reply = await jp_fetch("api/kernels", KERNEL, action, method="POST", body="", raise_error=False)
    assert reply.code >= 400
    for part in (KERNEL, "process is a zombie", "busy"):
        assert part in reply.body.decode()


async def test_a_sound_kernel_is_still_interrupted(jp_fetch, jp_serverapp):
    kernels = jp_serverapp.kernel_manager
    kernels.add(KERNEL, execution_state="busy")
    await jp_fetch("api/kernels", KERNEL, "interrupt", method="POST", body="")
    assert kernels.kernel_model(KERNEL)["execution_state"] == "idle"
