FROM python:3.13-slim

ENV DATA_DIR=/data PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps . \
    && useradd --uid 1000 escalade \
    && install --directory --owner escalade /data

USER escalade
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["escalade", "serve", "--host", "0.0.0.0"]
