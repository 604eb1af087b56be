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


def container_of(name):
    return of_kind("Deployment")[f"syllog-{name}"]["template"]["spec"]["containers"][0]


@pytest.mark.parametrize("name", ["gateway", *SERVICES])
def test_a_service_has_the_same_memory_everywhere_and_refuses_work_before_it_runs_out(name):
    limit, settings = int(COMPOSE[name]["mem_limit"].removesuffix("m")), COMPOSE[name]["environment"]
    assert limit >= settings["SYLLOG_WORK_MB"] + 192
    assert container_of(name)["resources"]["limits"]["memory"] == f"{limit}Mi"
    in_pod = {entry["name"]: entry["value"] for entry in container_of(name)["env"]}
    assert all(in_pod[key] == str(settings[key]) for key in ("SYLLOG_WORK_MB", "SYLLOG_WORKERS"))
    assert {*settings, *in_pod} <= {f"SYLLOG_{field.upper()}" for field in Settings.model_fields}


def test_no_manifest_chooses_for_the_user_to_go_without_a_key():
    gateway = COMPOSE["gateway"]
    assert gateway["ports"] == [gateway["environment"]["SYLLOG_PUBLISHED_AT"] + ":8000"]
    assert gateway["environment"]["SYLLOG_ALLOW_KEYLESS"] == "${SYLLOG_ALLOW_KEYLESS:-}"
    for name in ["gateway", *SERVICES]:
        assert container_of(name)["envFrom"] == [{"secretRef": {"name": "syllog"}}]
        assert "SYLLOG_ALLOW_KEYLESS" not in str(container_of(name))


@pytest.mark.parametrize(("name", "store"), [("gateway", "sites"), ("embeddings", "spaces")])
def test_what_is_stored_is_on_a_volume(name, store):
    assert f"SYLLOG_{store.upper()}_DIR=/{store} " in (ROOT / "deploy" / "Dockerfile").read_text()
    assert COMPOSE[name]["volumes"] == [f"{store}:/{store}"]
    assert {"name": store, "mountPath": f"/{store}"} in container_of(name)["volumeMounts"]
    assert f"syllog-{store}" in of_kind("PersistentVolumeClaim")
