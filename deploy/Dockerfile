# From the repository's root: docker build -f deploy/Dockerfile -t margin .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY compute compute
COPY content content
COPY quiz quiz
RUN python -m venv /opt/margin \
 && /opt/margin/bin/pip install --no-cache-dir -c constraints.txt . \
 && /opt/margin/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home --shell /usr/sbin/nologin margin \
 && install -d -o margin -g margin -m 700 /data
COPY --from=build /opt/margin /opt/margin
# A rebuild of the database works on a copy, and /tmp may be memory.
ENV PATH=/opt/margin/bin:$PATH MARGIN_HOME=/data OPENBLAS_NUM_THREADS=1 SQLITE_TMPDIR=/data
USER margin
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=15s --start-period=30s --retries=2 CMD ["margin", "health"]
ENTRYPOINT ["margin"]
CMD ["run", "--stay"]
