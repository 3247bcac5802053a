import subprocess
import sys

from django.core.management import call_command

from tests.processes import Site
from tests.support import at_once


def test_commands_starting_at_once_on_a_new_folder_make_one_private_desk(tmp_path):
    site = Site(tmp_path)
    assert at_once(site.exported, site.exported, site.exported) == [[], [], []]
    assert {(tmp_path / "home" / name).stat().st_mode & 0o077 for name in ["", "desk.sqlite3", "secret-key"]} == {0}


def test_the_demo_is_loaded_once_and_never_among_real_work(tmp_path):
    new, used = Site(tmp_path / "new"), Site(tmp_path / "used")
    assert ["Loaded 9 demo" in new.run("setup", "--no-models").stdout for _ in range(2)] == [True, False]
    used.run("import", "claims", "/dev/stdin", input="A real claim.\n")
    used.run("setup", "--no-models")
    assert [row["claim"] for row in used.exported()] == ["A real claim."]


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with Site(tmp_path) as site:
        second = site.serve("--no-worker").run("serve", "--port", site.port, check=False)
    assert (second.returncode, "Traceback" in second.stderr) == (1, False)
    assert "Choose another with --port" in second.stderr


def test_the_web_process_never_imports_torch(tmp_path):
    script = (
        "import sys, django; django.setup(); import factcheck.urls, factcheck.jobs.kinds as k; k.kinds();"
        "sys.exit('torch' in sys.modules)"
    )
    environment = {**Site(tmp_path).environment, "DJANGO_SETTINGS_MODULE": "factcheck.settings"}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
