import numpy as np

from lockstep.serve import serve
from lockstep_reference.mistakes import catalogue, making
from lockstep_reference.operations import OPERATIONS

np.seterr(all="ignore")  # overflow and NaN are specified results here
# Freeing one large block makes glibc keep NumPy's temporaries, and not remap them every epoch.
np.empty(2**21)
serve([*OPERATIONS, catalogue], vary=making)
