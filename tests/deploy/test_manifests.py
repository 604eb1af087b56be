from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from syllog.settings import Settings
from syllog_gateway import SERVICES

ROOT = Path(__file__).parents[2]
KUBERNETES = ROOT / "deploy" / "kubernetes"
KUBERNETES_VERSION = "1.33"
FILES = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())["resources"]
RESOURCES = [resource for name in FILES for resource in yaml.safe_load_all((KUBERNETES / name).read_text())]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def of_kind(kind):
    return {
        resource["metadata"]["name"]: resource["spec"] for resource in RESOURCES if resource["kind"] == kind
    }


@pytest.mark.parametrize("resource", RESOURCES, ids=lambda one: f"{one['kind']}/{one['metadata']['name']}")
def test_each_resource_fits_its_schema(resource):
    kubernetes_validate.validate(resource, KUBERNETES_VERSION, strict=True)


def test_the_schema_check_catches_a_misspelt_field():
    misspelt = RESOURCES[0] | {"spec": RESOURCES[0]["spec"] | {"replica": 2}}
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(misspelt, KUBERNETES_VERSION, strict=True)


def test_every_pod_is_probed_bounded_and_locked_down():
    deployments = of_kind("Deployment")
    assert set(deployments) == {f"syllog-{name}" for name in COMPOSE}
    for deployment in deployments.values():
        pod = deployment["template"]["spec"]
        [container] = pod["containers"]
        assert pod["securityContext"]["runAsNonRoot"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert {"livenessProbe", "readinessProbe"} <= set(container)
        assert container["resources"]["limits"]["memory"]
    assert {scaler["scaleTargetRef"]["name"] for scaler in of_kind("HorizontalPodAutoscaler").values()} == {
        f"syllog-{name}" for name in ("gateway", "parser", "semantics", "prover")
    }


def test_the_gateway_is_pointed_at_each_service():
    pod = of_kind("Deployment")["syllog-gateway"]["template"]["spec"]
    urls = {entry["name"]: entry["value"] for entry in pod["containers"][0]["env"]}
    for name in [*SERVICES, "redis"]:
        service = of_kind("Service")[f"syllog-{name}"]
        assert (
            service["selector"] == of_kind("Deployment")[f"syllog-{name}"]["template"]["metadata"]["labels"]
        )
        assert urls[f"SYLLOG_{name.upper()}_URL"].endswith(f"//syllog-{name}:{service['ports'][0]['port']}")


def test_compose_fits_in_two_gigabytes_and_names_real_settings():
    assert sum(int(service["mem_limit"].removesuffix("m")) for service in COMPOSE.values()) <= 2048
    names = {name for service in COMPOSE.values() for name in service.get("environment", {})}
    assert names <= {f"SYLLOG_{name.upper()}" for name in Settings.model_fields}
