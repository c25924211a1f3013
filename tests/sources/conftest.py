import pytest

from warehouse.sources import read


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def items(save):
    """All that is read from a file of this name and content."""
    return lambda name, content: list(read(save(name, content)))
