include: [../common.yaml]
scenarios:
  - name: what does not exist is a 404 problem
    data:
      - {path: /projects/absent}
      - {path: /projects/absent/target}
      - {path: /projects/absent/defects}
      - {path: /runs/absent}
      - {path: /runs/absent/result}
    steps:
      - use: project
      - http: {get: "${path}"}
        expect:
          status: 404
          headers: {content-type: application/problem+json}
          json: {detail: {contains: absent}}

  - name: bad input is a 422 that names its cause
    steps:
      - {id: shop, use: project}
      - http: {post: /runs, json: {project_id: "${shop.id}", categories: [shema]}}
        expect: {status: 422, json: {detail: {contains: schema}}}
      - http: {post: /runs, json: {project_id: "${shop.id}", only: [invoices]}}
        expect: {status: 422, json: {detail: {contains: invoices}}}
      - http: {put: "/projects/${shop.id}/target", json: {writes: some}}
        expect: {status: 422, text: {contains: writes}}
      - http: {post: /upload, multipart: {name: no file}}
        expect: {status: 422, json: {detail: {contains: file}}}
      - name: none of them queued a run
        http: {get: /history, query: {project_id: "${shop.id}"}}
        expect: {json: []}
