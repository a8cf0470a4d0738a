# Copy this file into checks/, beside assay.yaml. It becomes the category request_id.
description: an answer repeats the caller's X-Request-Id, so that logs can be joined
request:
  headers:
    X-Request-Id: 6f1c2b9e-assay
expect: response.headers["x-request-id"] == request.headers["x-request-id"]
