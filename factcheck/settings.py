"""Every variable read here is listed in docs/settings.md."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from tzlocal import get_localzone_name

from factcheck.home import data_folder, secret_key

HOME = data_folder()
PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

SECRET_KEY = os.environ.get("FACTCHECK_SECRET_KEY") or secret_key(HOME)

PUBLIC_URL = urlsplit(os.environ.get("FACTCHECK_URL") or "http://localhost")
if PUBLIC_URL.scheme not in ("http", "https") or not PUBLIC_URL.hostname or PUBLIC_URL.path.strip("/"):
    raise SystemExit("FACTCHECK_URL must look like https://desk.example.org, with no path.")
ALLOWED_HOSTS = [PUBLIC_URL.hostname, "127.0.0.1", "localhost", "[::1]"]
TRUSTED_PROXY = None
if PUBLIC_URL.scheme == "https":
    TRUSTED_PROXY = os.environ.get("FACTCHECK_TRUSTED_PROXY") or "127.0.0.1"
    CSRF_TRUSTED_ORIGINS = [f"https://{PUBLIC_URL.netloc}"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "factcheck.api",
    "annotation",
    "publishing",
    "correction",
    "factcheck.operations",
    "factcheck.articles",
    "factcheck.matching",
    "factcheck.claims",
    "factcheck.evidence",
    "factcheck.jobs",
    "factcheck.accounts",
    "axes",
    "drf_spectacular_sidecar",
    "drf_spectacular",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "factcheck.operations.metrics.measure",
    "factcheck.accounts.middleware.protective_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "factcheck.accounts.middleware.DenyByDefault",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "factcheck.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "factcheck.accounts.context.sign_in_options",
                "factcheck.navigation.context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step

DATABASES: dict[str, Any]
if url := os.environ.get("DATABASE_URL"):
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit("DATABASE_URL must start with postgresql://. For SQLite, leave it unset.")
    DATABASES = {"default": dj_database_url.parse(url, conn_health_checks=True)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 10,
        "options": "-c jit=off",  # it would take longer to compile a large list's query than to run it
        # A pool that keeps backing off would leave workers idle for minutes after the server is back.
        "pool": {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 5},
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "desk.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A transaction that starts as a reader fails at once if it must become a writer behind another.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_NAME = "factcheck_session"  # cookies are shared by every port of localhost
CSRF_COOKIE_NAME = "factcheck_csrf"
CSRF_COOKIE_HTTPONLY = True

# By name and address together: a class behind one address is not locked out, nor a person by a stranger.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_VERBOSE = False
AXES_LOCKOUT_CALLABLE = "factcheck.accounts.limits.locked_out"

OIDC_ISSUER = os.environ.get("FACTCHECK_OIDC_ISSUER")
OIDC_RP_CLIENT_ID = os.environ.get("FACTCHECK_OIDC_CLIENT_ID")
OIDC_RP_CLIENT_SECRET = os.environ.get("FACTCHECK_OIDC_CLIENT_SECRET")
OIDC_RP_SIGN_ALGO = "RS256"
OIDC_RP_SCOPES = "openid profile email"
OIDC_USE_PKCE = True
OIDC_TIMEOUT = 10
OIDC_AUTHENTICATION_CALLBACK_URL = "sso-callback"
if OIDC_ISSUER:
    AUTHENTICATION_BACKENDS.append("factcheck.accounts.sso.Backend")

WIKIPEDIA_API = os.environ.get("FACTCHECK_WIKIPEDIA_API")
METRICS_TOKEN = os.environ.get("FACTCHECK_METRICS_TOKEN")
REQUESTS_PER_MINUTE = int(os.environ.get("FACTCHECK_REQUESTS_PER_MINUTE") or 1_200)
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}}
MAX_UPLOAD_BYTES = 50_000_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000  # a form or a JSON body
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000  # a claim with every passage that it may have

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "factcheck.api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["factcheck.accounts.limits.RateLimit"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "factcheck.api.schema.Schema",
    "EXCEPTION_HANDLER": "factcheck.api.errors.respond",
    "URL_FORMAT_OVERRIDE": None,  # ?format= names an export's format
    "DATE_INPUT_FORMATS": ["iso-8601"],
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Factcheck Desk API",
    "VERSION": "1",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Bearer TOKEN`.",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "Verdict": "factcheck.claims.models.VERDICTS",
        "Role": "factcheck.accounts.models.Role",
        "Status": "factcheck.claims.queue.STATUSES",
        "ProjectLanguage": "factcheck.accounts.languages.CHOICES",
        "CorpusLanguage": "factcheck.api.serializers.evidence.LANGUAGE_CODES",
        "JobState": "factcheck.jobs.models.Job.State",
        "PublicationState": "publishing.models.Publication.State",
    },
}

TIME_ZONE = os.environ.get("FACTCHECK_TIME_ZONE") or get_localzone_name() or "UTC"
USE_I18N = False
LANGUAGE_CODE = "en-gb"  # for dates such as 3 Feb 2027, which nobody can misread

PROJECT_TUNING = "correction.versions.tuning"  # named here, since jobs of the apps beneath it need it too
JOB_KINDS = [
    "factcheck.articles.reading.READ_ARTICLE",
    "factcheck.articles.reading.SUBMIT_MARK",
    "factcheck.matching.searching.FIND_PRECEDENTS",
    "factcheck.matching.searching.EMBED_PRECEDENTS",
    "factcheck.evidence.building.CHANGE_CORPUS",
    "factcheck.evidence.stances.ANSWER_SEARCH",
    "factcheck.claims.finding.FIND_EVIDENCE",
    "correction.checking.CHECK_EDIT",
    "correction.checking.CHECK_CLAIM",
    "publishing.explaining.WRITE_EXPLANATION",
    "annotation.campaign.scopes.GATHER_SCOPE",
    "annotation.campaign.scopes.JUDGE_STATEMENT",
    "annotation.questions.study.STUDY_QUESTIONS",
    "annotation.questions.study.REORDER_QUESTIONS",
    "annotation.training.jobs.RETRAIN_MODEL",
    "annotation.evaluation.EVALUATE_METHODS",
]
SWEEP_CHORES = ["factcheck.claims.search.index_imports"]
LEASE_SECONDS = float(os.environ.get("FACTCHECK_LEASE_SECONDS") or 20)
SMALLEST_BATCH = int(os.environ.get("FACTCHECK_SMALLEST_BATCH") or 1)
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_POOL_START_METHOD = "spawn"  # CUDA does not survive a fork
CELERY_WORKER_ENABLE_REMOTE_CONTROL = CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}[{process}] {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # On one person's machine, a line for each request would scroll the first password out of sight.
        "factcheck": {
            "level": os.environ.get("FACTCHECK_LOG_LEVEL") or ("INFO" if url or TRUSTED_PROXY else "WARNING")
        },
        "django.request": {"level": "ERROR"},  # its warnings would log secret links
        "waitress.queue": {"level": "ERROR"},
    },
}
