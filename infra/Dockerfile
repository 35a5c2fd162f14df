# From the repository's root: docker build -f infra/Dockerfile -t pickaxe .
FROM python:3.12-slim

COPY pyproject.toml constraints.txt /src/
COPY bot /src/bot
COPY cards /src/cards
COPY docs/mechanics.md docs/world.md docs/cookbook.md /src/docs/
COPY engine /src/engine
COPY infra /src/infra
COPY manifest /src/manifest
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --uid 10001 --create-home pickaxe \
    && install -d -o pickaxe /data

USER 10001
VOLUME /data
ENV PICKAXE_HOST=0.0.0.0
ENV PICKAXE_PORT=3978
ENV PICKAXE_STORE=sqlite:/data/pickaxe.db
EXPOSE 3978
HEALTHCHECK CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$PICKAXE_PORT/healthz')"
ENTRYPOINT ["pickaxe"]
CMD ["serve"]
