"""Each vendor's runtime and management library, behind one interface."""
import ctypes as C
import os
import sys
import uuid
from pathlib import Path

sys.path.insert(0, "tests/support")
from processes import in_process  # noqa: E402, F401

PREFIX = Path("prefix/bin/gpurtc").resolve().parents[1]
FAKE_DRIVER = os.path.abspath("tests/gpu/libcuda.so.1")
MIB = 1 << 20
for variable in [name for name in os.environ if name.startswith("GPURTC_")]:
    del os.environ[variable]


class Library:
    def __init__(self, sdk, name, prefix):
        self.file, self.prefix = C.CDLL(f"{PREFIX}/sdk-{sdk}/lib/lib{name}.so"), prefix

    def status(self, name, *arguments):
        return self.file[self.prefix + name](*arguments)

    def call(self, name, *arguments):
        status = self.status(name, *arguments)
        assert status == 0, f"{self.prefix}{name} gave {status}"

    def get(self, kind, name, *before, after=()):
        self.call(name, *before, C.byref(value := kind()), *after)
        return value

    def text(self, name, *before):
        return self.get(C.c_char * 96, name, *before, after=[96]).value.decode()


class Runtime(Library):
    def describe(self, index=0):
        """All four runtimes' properties start with the name and the UUID."""
        suffix = "R0600" if self.prefix == "hip" else ""
        properties = self.get(C.c_char * 4096, "GetDeviceProperties" + suffix, after=[index])
        self.call("SetDevice", index)
        self.call("MemGetInfo", C.byref(free := C.c_size_t()), C.byref(total := C.c_size_t()))
        return {"name": properties.value.decode(), "uuid": str(uuid.UUID(bytes=properties.raw[256:272])),
                "address": self.get(C.c_char * 32, "DeviceGetPCIBusId", after=[32, index]).value.decode(),
                "total": total.value, "used": total.value - free.value}

    def allocate(self, size):
        return self.get(C.c_void_p, "Malloc", after=[C.c_size_t(size)])


class Nvml(Library):
    def start(self):
        self.call("InitWithFlags", 0)
        return self

    def count(self):
        return self.get(C.c_uint, "DeviceGetCount_v2").value

    def device(self, index=0):
        return self.get(C.c_void_p, "DeviceGetHandleByIndex_v2", index)

    def describe(self, index=0):
        device = self.device(index)
        total, free, used = self.get(C.c_uint64 * 3, "DeviceGetMemoryInfo", device)
        legacy, *_, address = filter(None, self.get(C.c_char * 68, "DeviceGetPciInfo_v3", device).raw.split(b"\0"))
        identity = self.text("DeviceGetUUID", device)
        assert total == free + used and address == b"0000" + legacy and identity.startswith("GPU-")
        for name, key in [("UUID", identity.encode()), ("PciBusId_v2", address), ("PciBusId_v2", legacy.lower())]:
            assert self.get(C.c_void_p, "DeviceGetHandleBy" + name, key).value == device.value
        return {"name": self.text("DeviceGetName", device), "uuid": identity[4:], "address": legacy.decode(),
                "total": total, "used": used}


class Mtml(Library):
    def start(self):
        self.library = self.get(C.c_void_p, "LibraryInit")
        return self

    def count(self):
        return self.get(C.c_uint, "LibraryCountDevice", self.library).value

    def describe(self, index=0):
        device = self.get(C.c_void_p, "LibraryInitDeviceByIndex", self.library, index)
        memory = self.get(C.c_void_p, "DeviceInitMemory", device)
        address = self.get(C.c_char * 104, "DeviceGetPciInfo", device).value
        identity = self.text("DeviceGetUUID", device)
        for name, key in [("Uuid", identity.encode()), ("PciSbdf", address)]:
            assert self.get(C.c_void_p, "LibraryInitDeviceBy" + name, self.library, key).value == device.value
        return {"name": self.text("DeviceGetName", device), "uuid": identity, "address": address.decode()[4:].upper(),
                "total": self.get(C.c_uint64, "MemoryGetTotal", memory).value,
                "used": self.get(C.c_uint64, "MemoryGetUsed", memory).value}


class RocmSmi(Library):
    def start(self):
        self.call("init", C.c_uint64(0))
        return self

    def count(self):
        return self.get(C.c_uint, "num_monitor_devices").value

    def describe(self, index=0):
        number = self.get(C.c_uint64, "dev_pci_id_get", index).value
        return {"name": self.text("dev_name_get", index),
                "address": f"{number >> 32:04X}:{number >> 8 & 255:02X}:{number >> 3 & 31:02X}.{number & 7}",
                "total": self.get(C.c_uint64, "dev_memory_total_get", index, 0).value,
                "used": self.get(C.c_uint64, "dev_memory_usage_get", index, 0).value}


FAMILIES = [
    (["cuda-13", "cuda-12"], "cudart", "cuda", Nvml, "nvidia-ml", "nvml"),
    (["dtk-26.04", "dtk-26.10", "rocm-6", "rocm-7"], "amdhip64", "hip", RocmSmi, "rocm_smi64", "rsmi_"),
    (["musa-5"], "musart", "musa", Mtml, "mtml", "mtml"),
    (["hggc-v3", "hggc-v2"], "hggcrt1", "hggc", Nvml, "hgml", "hgml"),
]
SDKS = {sdk: family[1:] for family in FAMILIES for sdk in family[0]}


def runtime(sdk):
    return Runtime(sdk, *SDKS[sdk][:2])


def management(sdk):
    kind, name, prefix = SDKS[sdk][2:]
    return kind(sdk, name, prefix)
