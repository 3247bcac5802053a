from django.urls import include, path

from annotation.views import campaign, conflicts, evaluation, exports, labelling, questions, training

of_task = [
    path("", labelling.task_page, name="task"),
    path("<int:item>/", labelling.answer, name="answer"),
    path("<int:item>/skip/", labelling.skip, name="skip-item"),
    path("<int:item>/flag/", labelling.flag, name="flag"),
    path("<int:item>/passages/", labelling.passages, name="more-passages"),
    path("labels/<int:label>/undo/", labelling.undo, name="undo-label"),
    path("skipped/", labelling.bring_back, name="bring-back"),
    path("agreement/", conflicts.agreement, name="agreement"),
    path("conflicts/", conflicts.conflicts, name="conflicts"),
    path("guide/", campaign.guide, name="guide"),
]
of_item = [
    path("", conflicts.item_page, name="item"),
    path("settle/", conflicts.adjudicate, name="adjudicate"),
    path("reopen/", conflicts.reopen, name="reopen"),
    path("repair/", conflicts.repair, name="repair"),
    path("gold/", conflicts.gold, name="gold"),
    path("labels/<int:label>/withdraw/", conflicts.withdraw, name="withdraw"),
    path("labels/<int:label>/reinstate/", conflicts.reinstate, name="reinstate"),
]
of_model = [
    path("", training.model_page, name="model"),
    path("retrain/", training.retrain, name="retrain"),
    path("default/", training.make_live, name="use-default"),
    path("<int:version>/", training.version_page, name="version"),
    path("<int:version>/live/", training.make_live, name="use-version"),
    path("<int:version>/snapshot.jsonl.gz", training.snapshot, name="version-snapshot"),
]
of_campaign = [
    path("", campaign.campaign, name="campaign"),
    path("dashboard/", campaign.dashboard, name="dashboard"),
    path("waves/", campaign.start_wave, name="start-wave"),
    path("waves/<int:wave>/", campaign.reschedule, name="reschedule"),
    path("send/", campaign.send, name="send"),
    path("files/", campaign.label_files, name="label-files"),
    path("files/<int:number>/send/", campaign.send_file, name="send-file"),
    path("files/<int:number>/purge/", campaign.purge_file, name="purge-labels"),
]
urlpatterns = [
    path("campaign/", include(of_campaign)),
    path("exports/", exports.page, name="exports"),
    path("snapshots/<int:snapshot_id>/", exports.download_snapshot, name="snapshot"),
    path("snapshots/<int:snapshot_id>/remove/", exports.remove_snapshot, name="remove-snapshot"),
    path("label/", labelling.start, name="labelling"),
    path("label/<slug:task>/", include(of_task)),
    path("items/<int:item>/", include(of_item)),
    path("<model:model>/", include(of_model)),
    path("analysis/", questions.analysis_page, name="analysis"),
    path("questions.jsonl", questions.export, name="export-questions"),
    path("evaluation/", evaluation.page, name="evaluation"),
    path("evaluation/<int:evaluation_id>/", evaluation.page, name="past-evaluation"),
]
