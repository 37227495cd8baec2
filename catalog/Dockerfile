# Written by `make bundle`. Do not edit.
ARG OPM_IMAGE=quay.io/operator-framework/opm:v1.73.0
FROM $OPM_IMAGE
LABEL operators.operatorframework.io.index.configs.v1=/configs
COPY configs /configs
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
