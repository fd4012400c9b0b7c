"""The lessons of spec/, bit for bit. A course may import the portable numerics from here."""

from lockstep_reference.numerics import Generator, exp, fixed

__all__ = ["Generator", "exp", "fixed"]
