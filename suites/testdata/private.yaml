get:
  summary: read from the server's disk
  responses: {"200": {description: No upload may bring this in}}
