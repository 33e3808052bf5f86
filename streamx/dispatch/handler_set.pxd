cimport cython
from streamx.dispatch cimport states
from streamx.dispatch.program cimport Program, Step, StepTable
