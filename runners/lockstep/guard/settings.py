"""The `guard` section of suite.yaml."""

from msgspec import Struct


class GuardSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
