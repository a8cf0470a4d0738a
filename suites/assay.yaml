# The three processes that the suites talk to. README.md starts them.
url: ${SERVER_URL:-http://127.0.0.1:8000}
token: ${ASSAY_ACCESS_TOKEN:-}
timeout: 30s
vars:
  open_server: ${OPEN_SERVER_URL:-http://127.0.0.1:8001}
  sample: ${SAMPLE_URL:-http://127.0.0.1:8080}
  # A free address, where the chaos suite puts a proxy in front of the sample.
  proxy: ${PROXY_ADDRESS:-127.0.0.1:8081}
phrases: [common.yaml]
