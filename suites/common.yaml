groups:
  # A project for the sample API, ready to run. It is deleted when the scenario ends.
  project:
    steps:
      - id: added
        http: {post: /import, json: {url: "${sample}/openapi.json", name: "shop-${uuid}"}}
        expect: {status: 200, json: {operations: 6}}
        cleanup:
          - http: {delete: "/projects/${added.json.project_id}"}
      - http:
          put: /projects/${added.json.project_id}/target
          json: {base_url: "${sample}", token: "${env.SAMPLE_TOKEN}"}
    outputs: {id: "${added.json.project_id}", name: "${added.json.name}"}

  # A finished run of a project's generated tests.
  run:
    inputs: {project: null, categories: []}
    steps:
      - id: queued
        http: {post: /runs, json: {project_id: "${project}", categories: "${categories}"}}
        expect: {status: 202}
      - http: {get: "/runs/${queued.json.run_id}"}
        expect: {json: {state: finished}}
        eventually: {within: 30s, every: 50ms}
      - id: result
        http: {get: "/runs/${queued.json.run_id}/result"}
    outputs: {id: "${queued.json.run_id}", result: "${result.json}"}
