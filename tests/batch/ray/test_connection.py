"""What is assumed of Ray's insides. If one of these fails, read Ray's source before starting it."""

import inspect
import os
import re
from pathlib import Path

import pytest

ray = pytest.importorskip("ray", reason="the `ray` extra is not installed")

from ray._private import node, services  # noqa: E402

from spacy_coref.batch.ray.connection import connected  # noqa: E402

ROOT = Path(ray.__file__).parent


@pytest.fixture(scope="module")
def sources():
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in ROOT.rglob("*.py")}


def files_with(sources, pattern):
    return {name for name, text in sources.items() if re.search(pattern, text)}


def test_only_known_parts_of_ray_ask_metadata_addresses(sources):
    assert files_with(sources, rb"http://(169\.254\.169\.254|metadata\.google)") <= {
        "_common/usage/usage_lib.py",
        "_private/accelerators/tpu.py",  # only where it counts a TPU
        "_private/test_utils.py",
    }
    assert files_with(
        sources, rb"get_cloud_from_metadata_requests\(|_cluster_config_to_report\("
    ) == {
        "_common/usage/usage_lib.py",
        "autoscaler/_private/_azure/node_provider.py",
        "dashboard/modules/usage_stats/usage_stats_head.py",
    }


def test_the_api_server_still_has_to_be_kept_from_starting(sources):
    head = sources["dashboard/modules/usage_stats/usage_stats_head.py"].split(b"async def run(")[1]
    assert head.index(b"get_cluster_config_to_report(") < head.index(b"usage_stats_enabled")
    assert "\n        self.start_api_server(" in inspect.getsource(node.Node.start_head_processes)
    assert inspect.getsource(node).count("services.start_api_server(") == 1
    assert "services.start_api_server(" in inspect.getsource(node.Node.start_api_server)


@pytest.mark.parametrize("address", [None, "", "local"])
def test_every_way_to_a_local_ray_is_private(monkeypatch, address):
    """Ray is not started."""
    seen = {}

    def refuse(*_):
        raise AssertionError("Ray looked for an outside address")

    def init(address, resources, **_):
        seen.update(
            address=address,
            ip=services.get_node_ip_address(),
            n_tpus=resources["TPU"],
            reports=os.environ["RAY_USAGE_STATS_ENABLED"],
            has_server=inspect.isfunction(node.Node.start_api_server),
        )

    monkeypatch.setattr(services, "node_ip_address_from_perspective", refuse)
    monkeypatch.setattr(ray, "init", init)
    monkeypatch.setattr(ray, "shutdown", lambda: None)
    environment = dict(os.environ)
    with connected(address):
        assert seen.pop("ip") in ("127.0.0.1", "::1")
    assert seen == {"address": "local", "n_tpus": 0, "reports": "0", "has_server": False}
    assert dict(os.environ) == environment
