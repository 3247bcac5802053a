class ModelError(Exception):
    """A model cannot be had, or is not fit for its role. No claim is to blame."""


class TooLittleData(ValueError):
    """There are not enough examples to train on."""
