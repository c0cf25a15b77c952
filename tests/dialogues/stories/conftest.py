from tests.compute.conftest import datasets_folder

__all__ = ["datasets_folder"]
