"""A plugin that slows Python's garbage collector, which would scan the loaded baseline again and again."""

import gc


def pytest_configure():
    gc.set_threshold(200_000, 20, 20)  # As the command line has it.


def pytest_collection_finish():
    gc.freeze()
