include: [../common.yaml]
groups:
  # Runs a project's tests at another address, and waits for the end.
  run through:
    inputs: {project: null, address: null}
    steps:
      - http: {put: "/projects/${project}/target", json: {base_url: "http://${address}", token: "${env.SAMPLE_TOKEN}"}}
      - {id: run, use: {group: run, with: {project: "${project}", categories: [schema]}}}
    outputs: {result: "${run.result}"}

scenarios:
  - name: the server bears a slow network
    steps:
      - chaos:
          steady: [{http: {get: /health}}]
          fault: {latency: {delay: 100ms, jitter: 20ms}}
          during:
            - load: {rate: 20/s, for: 1s, steps: [{http: {get: /projects}}]}
              expect: {min: {gte: 80ms}, errors: 0}
        expect: {availability: 1}

  - name: a run goes on while its caller is cut off
    steps:
      - {id: shop, use: project}
      - {id: queued, http: {post: /runs, json: {project_id: "${shop.id}"}}}
      - chaos:
          steady: [{http: {get: "/runs/${queued.json.run_id}"}}]
          fault: {reset: {}}
          for: 500ms
          recover_within: 10s
        expect: {availability: {lt: 1}}
      - http: {get: "/runs/${queued.json.run_id}"}
        expect: {json: {state: finished, findings: 2}}
        eventually: {within: 30s, every: 50ms}

  - name: a slow target gives the same findings
    steps:
      - {id: shop, use: project}
      - chaos:
          steady: [{http: {get: /health}}]
          fault: {latency: {delay: 20ms, jitter: 10ms, listen: "${proxy}", upstream: "${sample | regex '//(.+)'}"}}
          during:
            - use: {group: run through, with: {project: "${shop.id}", address: "${proxy}"}}
              expect: {result: {summary: {reached: 6}, findings: [{operation: "GET /payments/{paymentId}"}]}}
        expect: {availability: 1}

  - name: a target that resets its connections is inconclusive, never passed
    steps:
      - {id: shop, use: project}
      - chaos:
          steady: [{http: {get: /health}}]
          fault: {reset: {listen: "${proxy}", upstream: "${sample | regex '//(.+)'}"}}
          during:
            - use: {group: run through, with: {project: "${shop.id}", address: "${proxy}"}}
              expect: {result: {outcome: inconclusive, summary: {reached: 0}}}
        expect: {availability: 1}
      - name: once it is back, the same project finds its bug
        use: {group: run through, with: {project: "${shop.id}", address: "${proxy}"}}
        expect: {result: {outcome: failed, summary: {reached: 6}}}
