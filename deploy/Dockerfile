# From the repository's root: docker build --file deploy/Dockerfile --tag surefoot .
FROM rust:1.95-bookworm AS build
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends python3 && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
# Tesseract reads text in images, and curl is for the health check.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-log-init --create-home --home-dir /var/lib/surefoot surefoot
COPY --from=build /source/target/release/surefoot /usr/local/bin/surefoot
USER 10001
ENV SUREFOOT_DATA=/var/lib/surefoot
WORKDIR /var/lib/surefoot
VOLUME /var/lib/surefoot
EXPOSE 8700
ENTRYPOINT ["surefoot"]
CMD ["serve", "--listen", "0.0.0.0:8700"]
