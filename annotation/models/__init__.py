from annotation.models.campaign import Flag, LabelFile, Repair, Scope, Statement
from annotation.models.datasets import Snapshot, SnapshotPart
from annotation.models.labelling import Adjudication, Assignment, Item, Label, Purpose, Rules, Task, Wave
from annotation.models.questions import Evaluation, Retraining, Specimen

__all__ = [
    "Adjudication", "Assignment", "Evaluation", "Flag", "Item", "Label", "LabelFile", "Purpose", "Repair", "Retraining",
    "Rules", "Scope", "Snapshot", "SnapshotPart", "Specimen", "Statement", "Task", "Wave",
]  # fmt: skip
