from annotation.models.labelling import Adjudication, Assignment, Item, Label, Rules, Task
from annotation.models.questions import Evaluation, Retraining, Specimen

__all__ = ["Adjudication", "Assignment", "Evaluation", "Item", "Label", "Retraining", "Rules", "Specimen", "Task"]
