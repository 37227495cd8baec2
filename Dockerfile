ARG GO_IMAGE=docker.io/library/golang:1.26

# Go cross-compiles, so this stage runs on the builder's own architecture.
FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build \
    -tags grpcnotrace -ldflags "-s -w -X clusteradmission.dev/operator/internal/version.version=$VERSION" -o /manager ./cmd/manager

FROM scratch
# For tenant kubeconfigs that name no certificate authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /manager /manager
USER 65532:65532
ENTRYPOINT ["/manager"]
