import pytest

from syllog import api, wire
from syllog.settings import load_settings
from syllog_gateway import wiring
from tests.robot.examples import CATALOGUES


@pytest.fixture(scope="session")
def ask():
    gateway = wiring.local("gateway", load_settings())
    return lambda operation, **fields: gateway.call(operation, wire.validate(operation.request, fields))


@pytest.fixture(scope="session")
def interpret(ask):
    """`skills` is a catalogue's name, or examples that each make a skill named after their first word."""

    def call(text, skills="house", **options):
        if isinstance(skills, str):
            skills = CATALOGUES[skills]
        elif isinstance(skills[0], str):
            skills = [{"name": example.split()[0], "examples": [example]} for example in skills]
        return ask(api.INTERPRET, text=text, skills=skills, **options)

    return call
