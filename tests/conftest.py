import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("MEDPARITY_DATA")
    if not folder:
        pytest.skip("set MEDPARITY_DATA to the folder of public data sets to run this test")
    if not Path(folder).is_dir():
        pytest.fail(f"MEDPARITY_DATA is {folder}, which is not a folder")
    return Path(folder).resolve()
