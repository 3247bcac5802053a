# docs/deployment.md explains this file, and how to write the .env that it needs.
name: factcheck

x-desk: &desk
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgresql://factcheck:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/factcheck
    CELERY_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    FACTCHECK_SECRET_KEY: ${FACTCHECK_SECRET_KEY:?set it in .env}
    # The proxy arrives through Docker's own network, and the port is published to this machine alone.
    FACTCHECK_TRUSTED_PROXY: "*"
  volumes:
    - data:/data
    - models:/models
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, factcheck, health]
    interval: 30s
    timeout: 20s
    start_period: 60s

services:
  web:
    <<: *desk
    command: [factcheck, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 15s
      start_period: 60s

  sweeper:
    <<: *desk
    command: [factcheck, sweep]

  worker:
    <<: *desk
    command: [factcheck, worker, --queues, "gpu,search"]

  slow-worker:
    <<: *desk
    command: [factcheck, worker, --queues, "train,index"]

  gpu-worker:
    <<: *desk
    profiles: [gpu]
    command: [factcheck, worker, --queues, gpu]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: factcheck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, factcheck]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only wake-up calls, so it saves nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep PONG"]
      interval: 5s
      retries: 12

volumes:
  data:
  models:
  postgres:
