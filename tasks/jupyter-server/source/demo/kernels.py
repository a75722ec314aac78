"""Kernels with no process behind them, for the demo and the tests."""

import uuid
from dataclasses import dataclass, field
from datetime import datetime

from jupyter_server._tz import utcnow
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager


@dataclass
class StandIn:
    kernel_name: str = "python3"
    execution_state: str = "idle"
    fault: str = ""  # what its process answers to any signal
    last_activity: datetime = field(default_factory=utcnow)


class StandInKernelManager(AsyncMappingKernelManager):
    def add(self, kernel_id, **settings):
        self._kernels[kernel_id] = StandIn(**settings)
        return kernel_id

    async def start_kernel(self, *, kernel_id=None, kernel_name="python3", **kwargs):
        return self.add(kernel_id or str(uuid.uuid4()), kernel_name=kernel_name)

    async def interrupt_kernel(self, kernel_id):
        kernel = self.get_kernel(kernel_id)
        if kernel.fault:
            raise RuntimeError(kernel.fault)
        kernel.execution_state = "idle"

    async def restart_kernel(self, kernel_id, now=False):
        kernel = self.get_kernel(kernel_id)
        if kernel.fault:
            raise RuntimeError(kernel.fault)
        kernel.execution_state = "starting"

    async def shutdown_kernel(self, kernel_id, now=False, restart=False):
        self._check_kernel_id(kernel_id)
        del self._kernels[kernel_id]

    async def shutdown_all(self, now=False):
        self._kernels.clear()
