import atexit
import os
import shutil
import tempfile

# Tests must never touch the data or the services of whoever runs them.
for name in [name for name in os.environ if name.startswith("FACTCHECK_")] + ["DATABASE_URL", "CELERY_BROKER_URL"]:
    os.environ.pop(name, None)
os.environ["FACTCHECK_HOME"] = tempfile.mkdtemp(prefix="factcheck-test-")
os.environ["FACTCHECK_WIKIPEDIA_API"] = "no-such-scheme://wikipedia"  # never the real one
os.environ["FACTCHECK_TIME_ZONE"] = "UTC"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of processes would each compile the package
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
atexit.register(shutil.rmtree, os.environ["FACTCHECK_HOME"], ignore_errors=True)

from factcheck.settings import *  # noqa: E402, F403
from factcheck.settings import DATABASES, HOME  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # a database in memory hides locking
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client lists the static files anew
