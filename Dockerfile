FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# Dependencies come first, so that a change to the code does not install them again.
COPY requirements/run.txt /tmp/run.txt
RUN pip install --require-hashes --requirement /tmp/run.txt

COPY . /tmp/source
RUN pip install --no-deps /tmp/source \
    && rm -r /tmp/source /tmp/run.txt \
    && useradd --uid 10001 --create-home lab \
    && install -d -m 1777 /rooms

USER 10001
ENV HOME=/home/lab BACKPROP_LAB_IN_CONTAINER=1 BACKPROP_LAB_ROOMS=/rooms/rooms.sqlite
WORKDIR /home/lab
# Compiled now, so that a container is ready in seconds.
RUN python -c "import backprop_lab.app.main, backprop_lab.engine as engine; engine.warm_up()"

# Any user may make the rooms' file here, even in a read-only container. The file is private.
VOLUME /rooms
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["backprop-lab", "--host", "0.0.0.0", "--no-browser"]
