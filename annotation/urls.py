from django.urls import include, path

from annotation.views import classifier, conflicts, evaluation, labelling

of_task = [
    path("", labelling.task_page, name="task"),
    path("<int:item>/", labelling.answer, name="answer"),
    path("<int:item>/skip/", labelling.skip, name="skip-item"),
    path("labels/<int:label>/undo/", labelling.undo, name="undo-label"),
    path("skipped/", labelling.bring_back, name="bring-back"),
    path("agreement/", conflicts.agreement, name="agreement"),
    path("conflicts/", conflicts.conflicts, name="conflicts"),
]
of_item = [
    path("", conflicts.item_page, name="item"),
    path("settle/", conflicts.adjudicate, name="adjudicate"),
    path("reopen/", conflicts.reopen, name="reopen"),
    path("labels/<int:label>/withdraw/", conflicts.withdraw, name="withdraw"),
    path("labels/<int:label>/reinstate/", conflicts.reinstate, name="reinstate"),
]
of_classifier = [
    path("", classifier.classifier, name="classifier"),
    path("retrain/", classifier.retrain, name="retrain"),
    path("default/", classifier.make_live, name="use-default"),
    path("<int:version>/", classifier.version_page, name="version"),
    path("<int:version>/live/", classifier.make_live, name="use-version"),
    path("<int:version>/snapshot.jsonl.gz", classifier.snapshot, name="version-snapshot"),
    path("analysis/", classifier.analysis_page, name="analysis"),
]
urlpatterns = [
    path("label/", labelling.start, name="labelling"),
    path("label/<slug:task>/", include(of_task)),
    path("items/<int:item>/", include(of_item)),
    path("classifier/", include(of_classifier)),
    path("questions.jsonl", classifier.export, name="export-questions"),
    path("evaluation/", evaluation.page, name="evaluation"),
    path("evaluation/<int:evaluation_id>/", evaluation.page, name="past-evaluation"),
]
