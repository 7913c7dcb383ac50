"""What each torch release needs in order to install and run. A newer release is treated like the last."""

from torchmatrix.environments.machine import Machine
from torchmatrix.model.releases import DEFAULT_CUDA, Minor, Release


def default_cuda(minor: tuple[int, ...], machine: Machine) -> str | None:
    """The variant that `+cuda` stands for; None beyond the table."""
    if machine.system == "windows" and minor in ((1, 11), (1, 12)):  # no CUDA 10.2 build there
        return "cu113"
    return DEFAULT_CUDA.get(minor)


def pypi_variant(release: Release, machine: Machine) -> str:
    """The build in a wheel whose version has no `+`: `cuda` where the CUDA version is not known."""
    if machine.system != "linux" or (machine.arch != "x86_64" and release < (2, 11)):
        return "cpu"
    return default_cuda(release[:2], machine) or "cuda"


def preferred_python(release: Release) -> Minor:
    """One Python for as many releases as possible, so that a change between two of them is torch's."""
    if release < (1, 6):
        return 3, 7
    if release < (1, 11):
        return 3, 8
    if release < (1, 13):
        return 3, 9
    return (3, 10) if release < (2, 1) else (3, 11)  # 2.0 refuses torch.compile on Python 3.11


def bounds(release: Release, machine: Machine) -> dict[str, str]:
    """What torch needs of other packages and does not declare."""
    found = {}
    if release < ((2, 4, 1) if machine.system == "windows" else (2, 3)):
        found["numpy"] = "<2"
    if release < (2, 2):  # imports pkg_resources.packaging
        found["setuptools"] = "<70"
    return found


def installed_beside(release: Release, machine: Machine, numpy: str | None) -> dict[str, str]:
    """The packages that every environment gets besides torch, each with its specifier."""
    # Only some builds of 2.3 work with NumPy 2, so the default changes at 2.4 for all of them.
    found = {"numpy": "<2" if release < (2, 4) else ""} | bounds(release, machine)
    return found | {"numpy": f"=={numpy}"} if numpy else found


def needs_executable_stack(release: Release, machine: Machine) -> bool:
    """glibc 2.41 refuses to load the libtorch_cpu.so of some builds from 1.10 to 2.4."""
    return machine.glibc >= (2, 41) and (1, 10) <= release < (2, 5)
