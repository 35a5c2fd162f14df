from pathlib import Path

# The network guard comes first. Every other support module that holds fixtures follows it.
pytest_plugins = ["tests.support.network"] + [
    f"tests.support.{path.stem}"
    for path in sorted(Path(__file__).with_name("support").glob("*.py"))
    if path.stem != "network" and "@pytest.fixture" in path.read_text(encoding="utf-8")
]
