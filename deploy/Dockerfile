# One image for the gateway and every service; the command chooses which.
FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# Dependencies first, so that a change to the code keeps their layer.
COPY pyproject.toml /source/
RUN python -c "import tomllib; p = tomllib.load(open('/source/pyproject.toml', 'rb'))['project']; print(*p['dependencies'], *p['optional-dependencies']['ja'], sep='\n')" > /source/requirements.txt \
 && pip install --only-binary :all: -r /source/requirements.txt

# Numba knows a source file by its time, of which a layer keeps only whole seconds.
COPY . /source
RUN pip install --no-deps --no-compile /source \
 && find /usr/local/lib/python3.11/site-packages/syllog* -name '*.py' -exec touch -d 2020-01-01 {} + \
 && python -m compileall -q /usr/local/lib/python3.11/site-packages/syllog* \
 && NUMBA_CACHE_DIR=/opt/numba syllog warm \
 && chmod -R a+rX /opt/numba \
 && useradd --uid 10001 --no-create-home syllog \
 && install -d -o syllog /spaces /sites

ENV SYLLOG_HOST=0.0.0.0 SYLLOG_SPACES_DIR=/spaces SYLLOG_SITES_DIR=/sites \
    NUMBA_CACHE_DIR=/tmp/numba MALLOC_ARENA_MAX=2 HOME=/tmp
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
  CMD ["python", "-S", "-c", "import socket; s = socket.create_connection(('127.0.0.1', 8000)); s.sendall(b'GET /readyz HTTP/1.0\\r\\n\\r\\n'); assert b' 200 ' in s.recv(64)"]
# Numba reads its cache only where it could also write, and /tmp is the one such place.
ENTRYPOINT ["sh", "-c", "cp -ru /opt/numba /tmp/ && exec syllog \"$@\"", "syllog"]
CMD ["serve"]
