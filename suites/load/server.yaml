description: Answers stay right under load. Speed is left to the benchmarks, since a CI machine may be busy.
include: [../common.yaml]
scenarios:
  - name: results are read by many at once
    steps:
      - {id: shop, use: project}
      - {id: run, use: {group: run, with: {project: "${shop.id}"}}}
      - load:
          stages: [{to: 50/s, for: 500ms}, {to: 50/s, for: 1500ms}]
          steps:
            - http: {get: /history, query: {project_id: "${shop.id}"}}
              expect: {json: [{run_id: "${run.id}"}]}
            - http: {get: "/runs/${run.id}/result"}
              expect: {json: {findings: {length: 2}}}
        expect: {errors: 0, missed: 0, requests: {gte: 150}}

  - name: projects are written by many at once
    steps:
      - load:
          rate: 0
          connections: 8
          for: 1s
          steps:
            - id: added
              http: {post: /import, json: {url: "${sample}/openapi.json", name: "load-${uuid}"}}
            - http: {get: "/projects/${added.json.project_id}"}
              expect: {json: {name: "${added.json.name}"}}
            - http: {delete: "/projects/${added.json.project_id}"}
        expect: {errors: 0, requests: {gte: 24}}

  - name: every queued run is done, with more runs than workers
    steps:
      - {id: shop, use: project}
      - id: burst
        load:
          rate: 20/s
          for: 500ms
          steps:
            - http: {post: /runs, json: {project_id: "${shop.id}", categories: [schema]}}
              expect: {status: 202}
      - http: {get: /history, query: {project_id: "${shop.id}"}}
        expect: {json: {length: "${burst.requests}", each: {state: finished, findings: 1}}}
        eventually: {within: 30s, every: 100ms}
