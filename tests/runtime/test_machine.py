"""The defaults for memory and workers respect a container's quotas."""

from pathlib import Path

import pytest

from leaper.runtime import machine

MB = 2**20


@pytest.fixture
def container(tmp_path, monkeypatch):
    def make(membership, files):
        for name, text in {"self": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(machine, "MEMBERSHIP", str(tmp_path / "self"))
        monkeypatch.setattr(machine, "CGROUPS", str(tmp_path))
        monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)

    return make


def test_version_2_nested_takes_the_tightest_level(container):
    container(
        "0::/outer/inner",
        {
            "outer/memory.max": 100 * MB,
            "outer/memory.current": 50 * MB,
            "outer/memory.stat": f"anon 1\ninactive_file {20 * MB}",
            "outer/cpu.max": "250000 100000",
            "outer/inner/memory.max": "max",
            "outer/inner/cpu.max": "max 100000",
        },
    )
    assert (machine.available_memory(), machine.available_cores()) == (70 * MB, 3)


def test_version_1_with_the_group_mounted_as_the_root(container):
    container(
        "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n1:name=systemd:/",
        {
            "memory/memory.limit_in_bytes": 64 * MB,
            "memory/memory.usage_in_bytes": 4 * MB,
            "cpu/cpu.cfs_quota_us": 50000,
            "cpu/cpu.cfs_period_us": 100000,
        },
    )
    assert (machine.available_memory(), machine.available_cores()) == (60 * MB, 1)


@pytest.mark.parametrize(
    ("membership", "limit", "usage", "prefix"),
    [
        ("0::/", "memory.max", "memory.current", ""),
        ("5:memory:/", "memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "total_"),
    ],
)
def test_cached_files_are_available_however_lately_used(
    container, membership, limit, usage, prefix
):
    stats = f"shmem {5 * MB}\n{prefix}active_file {70 * MB}\n{prefix}inactive_file {10 * MB}"
    path = Path(limit).with_name("memory.stat")
    container(membership, {limit: 100 * MB, usage: 99 * MB, path: stats})
    assert machine.available_memory() == 81 * MB


def test_no_quota(container):
    container("4:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000})
    assert machine.available_cores() == 64
