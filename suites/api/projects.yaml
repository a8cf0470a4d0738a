include: [../common.yaml]
scenarios:
  - name: a definition is uploaded, renamed, replaced and deleted
    steps:
      - id: added
        http: {post: /upload, multipart: {file: {file: ../testdata/notes.yaml}, name: "notes-${unique}"}}
        expect:
          status: 200
          json: {format: openapi-3.1, operations: 1, version: 1, warnings: [], target_hints: {base_url: "https://notes.example.test"}}
        cleanup:
          - http: {delete: "/projects/${added.json.project_id}"}
      - set: {id: "${added.json.project_id}"}
      - http: {get: "/projects/${id}/apis"}
        expect: {json: [{operation: GET /notes}]}
      - http: {patch: "/projects/${id}", json: {name: "renamed-${unique}"}}
      - name: a name stands for an id
        http: {get: "/projects/renamed-${unique}"}
        expect: {json: {project_id: "${id}"}}
      - http: {post: /import, json: {url: "${sample}/openapi.json", project_id: "${id}"}}
        expect: {json: {project_id: "${id}", version: 2, operations: 6}}
      - http: {get: "/projects/${id}/versions"}
        expect: {json: {length: 2}}
      - http: {get: /projects}
        expect: {json: {contains: {project_id: "${id}"}}}
      - http: {delete: "/projects/${id}"}
        expect: {status: 204}
      - http: {get: "/projects/${id}"}
        expect: {status: 404}

  - name: a target can be tried without being saved
    steps:
      - {id: shop, use: project}
      - http: {post: "/projects/${shop.id}/target/test", json: {token: not-the-token}}
        expect: {json: {ok: false}}
      - http: {post: "/projects/${shop.id}/target/test", json: {}}
        expect: {json: {ok: true}}

  - name: the plan follows the target's exclusions
    steps:
      - {id: shop, use: project}
      - http: {get: "/projects/${shop.id}/plan"}
        expect: {json: {steps: {contains: {operation: "POST /payments/{paymentId}/refunds", effect: create, needs: [POST /payments]}}}}
      - http: {put: "/projects/${shop.id}/target", json: {exclude: [refunds]}}
        expect: {json: {exclude: [refunds], base_url: "${sample}", saved: [token]}}
      - http: {get: "/projects/${shop.id}/plan"}
        expect: {json: {steps: {not: {contains: {operation: {contains: refunds}, needs: [POST /payments]}}}}}
