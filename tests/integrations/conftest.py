import pytest


@pytest.fixture(scope="session")
def model(saved_tiny):
    """It knows "Ines sold the van. She missed it." by heart."""
    return str(saved_tiny)
