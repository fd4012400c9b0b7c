import numpy as np

from lockstep.serve import serve
from lockstep_reference.mistakes import catalogue, making
from lockstep_reference.operations import OPERATIONS

np.seterr(all="ignore")  # overflow and NaN are specified results here
serve([*OPERATIONS, catalogue], vary=making)
