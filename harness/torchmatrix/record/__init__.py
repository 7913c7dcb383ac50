"""Writing a case's `expect` from its observations.

`expectations` says what a rule should ask of each observation, `new_rules` finds the conditions,
`revise` fits both round the rules that are there, and `yaml_edit` puts the result in the text.
"""

from torchmatrix.record.record import Recording, record_case
from torchmatrix.record.samples import Sample, UnrecordableError, samples_of

__all__ = ["Recording", "Sample", "UnrecordableError", "record_case", "samples_of"]
