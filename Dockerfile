# The builder runs on the host's own processor and cross-compiles, so only apt is emulated.
FROM --platform=$BUILDPLATFORM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X assay/internal/front/cli.release=$VERSION" -o /assay ./cmd/assay

FROM debian:bookworm-slim
# Chromium's sandbox needs user namespaces, which Docker denies by default.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium curl fonts-liberation tini \
    && rm -rf /var/lib/apt/lists/* \
    && echo 'CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' > /etc/chromium.d/container \
    && useradd --uid 10001 --create-home assay \
    && install -d -o assay -g assay /data /work
COPY --from=build /assay /usr/local/bin/assay

USER 10001
WORKDIR /work
VOLUME /data
# This address is not loopback, so the server starts only with ASSAY_ACCESS_TOKEN.
ENV ASSAY_HOME=/data ASSAY_LISTEN=0.0.0.0:8000
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:8000/health"]
# tini reaps the processes that Chromium leaves.
ENTRYPOINT ["tini", "--", "assay"]
CMD ["serve"]
