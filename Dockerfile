# One image for every service. On Linux the pinned torch includes CUDA, so it serves the GPU worker too.
FROM python:3.11-slim

ENV FACTCHECK_HOME=/data HF_HOME=/models PYTHONUNBUFFERED=1

RUN --mount=type=bind,target=/source,rw \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --create-home --uid 1000 factcheck && install -d -o factcheck -m 700 /data /models
USER factcheck
WORKDIR /data

EXPOSE 8000
CMD ["factcheck", "serve", "--host", "0.0.0.0", "--port", "8000"]
