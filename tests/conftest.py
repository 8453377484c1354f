import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("REGRESSION_LAB_REFERENCE")
    if not folder:
        pytest.skip("REGRESSION_LAB_REFERENCE does not name the folder of reference data")
    return Path(folder)
