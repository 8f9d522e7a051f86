FROM python:3.13-slim-trixie

ENV DATA_DIR=/data PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
# Debian keeps old zone names, such as Europe/Kiev, in a package of their own.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tzdata-legacy \
    && rm --recursive /var/lib/apt/lists/*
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
