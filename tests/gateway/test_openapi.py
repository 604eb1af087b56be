import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

TYPESCRIPT = Path(__file__).parent / "typescript"
COMMITTED = Path(__file__).parents[2] / "openapi.json"
DOCUMENT = json.loads(COMMITTED.read_bytes())
OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
TOOLS = Path(sys.executable).parent
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "10")


def run(*command, cwd):
    env = os.environ | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_committed_document_is_the_served_one(http):
    assert http.get("/openapi.json").json() == DOCUMENT, "run `make openapi`"


def test_a_generated_python_client_calls_every_route(server, tmp_path, monkeypatch):
    options = ["--path", COMMITTED, "--meta", "none", "--output-path", "generated", "--fail-on-warning"]
    run("openapi-python-client", "generate", *options, cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")
    replies = {}
    with importlib.import_module("generated").Client(server.url) as client:
        for route, operation in OPERATIONS.items():
            arguments = {"name": "python"} if "{name}" in route else {}
            if "requestBody" in operation:
                body = operation["requestBody"]["content"]["application/json"]
                model = getattr(models, body["schema"]["$ref"].split("/")[-1])
                arguments["body"] = model.from_dict(body["example"])
            module = importlib.import_module(
                f"generated.api.{operation['tags'][0]}.{operation['operationId']}"
            )
            response = module.sync_detailed(client=client, **arguments)
            assert response.status_code == 200, (route, response.content)
            replies[operation["operationId"]] = response.parsed
    assert replies["entail"].label == "entailment"
    assert isinstance(replies["parse"].results[0].parses[0].tree, models.Node)


def test_a_generated_typescript_client_calls_every_route(server, tmp_path, program):
    node = program("node")
    tools = TYPESCRIPT / "node_modules" / ".bin"
    generate, compile_ = program(str(tools / "openapi-typescript")), program(str(tools / "tsc"))
    (tmp_path / "node_modules").symlink_to(tools.parent)
    for name in ("package.json", "call_every_route.ts"):
        shutil.copy(TYPESCRIPT / name, tmp_path)
    run(generate, COMMITTED, "--default-non-nullable=false", "-o", "schema.d.ts", cwd=tmp_path)
    options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext"]
    run(compile_, *options, "call_every_route.ts", cwd=tmp_path)
    assert set(run(node, "call_every_route.js", server.url, cwd=tmp_path).splitlines()) == set(OPERATIONS)


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(server, tmp_path):
    checks = ["not_a_server_error"]
    checks += [
        f"{part}_conformance"
        for part in ("status_code", "content_type", "response_headers", "response_schema")
    ]
    options = ["--checks", ",".join(checks), "--phases", "examples,fuzzing", "--max-examples", EXAMPLES]
    run("schemathesis", "run", COMMITTED, "--url", server.url, "--seed", "1", *options, cwd=tmp_path)
    assert " ERROR " not in server.log.read_text()
