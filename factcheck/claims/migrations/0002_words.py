"""The text index behind `factcheck.claims.search`. A migration that makes SQLite rebuild the table loses the triggers."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

COLUMNS = "text, correction, speaker, reference"
WORDS = "spaced({0}.text || ' ' || {0}.correction || ' ' || {0}.speaker || ' ' || {0}.reference)"  # see `apps`
ADD = f"INSERT INTO claims_words (rowid, words) SELECT new.id, {WORDS.format('new')} WHERE new.is_indexed;"
REMOVE = f"""INSERT INTO claims_words (claims_words, rowid, words)
    SELECT 'delete', old.id, {WORDS.format("old")} WHERE old.is_indexed;"""
STATEMENTS = {
    "sqlite": [
        """CREATE VIRTUAL TABLE claims_words USING fts5(
            words, content='', detail=none, columnsize=0, tokenize='unicode61 remove_diacritics 0'
        )""",
        f"CREATE TRIGGER claim_restored AFTER INSERT ON claims_claim WHEN new.is_indexed BEGIN {ADD} END",
        f"""CREATE TRIGGER claim_changed AFTER UPDATE OF {COLUMNS}, is_indexed ON claims_claim
            BEGIN {REMOVE} {ADD} END""",
        f"CREATE TRIGGER claim_purged AFTER DELETE ON claims_claim BEGIN {REMOVE} END",
    ],
    "postgresql": [
        """CREATE INDEX claims_words ON claims_claim USING gin ((to_tsvector('simple', regexp_replace(regexp_replace(regexp_replace(
            text || ' ' || correction || ' ' || speaker || ' ' || reference, '[[:punct:]‘’‚“”„«»–—…¿¡\u00a0]', ' ', 'g'
        ), '([^\x01-\u08ff\u1e00-\u1fff]+)', ' \\1 ', 'g'), '([^\x01-\u08ff\u1e00-\u1fff])', '\\1 \\1', 'g'))
        || array_to_tsvector(ARRAY['#' || project_id::text]))) WHERE is_indexed""",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("claims", "0001_initial")]
    operations = [migrations.RunPython(create)]
