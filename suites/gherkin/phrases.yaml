phrases:
  a project for the sample API:
    - {id: shop, use: project}
  its {category} tests have run:
    - {id: run, use: {group: run, with: {project: "${shop.id}", categories: ["${category}"]}}}
  the run has {outcome}:
    - http: {get: "/runs/${run.id}"}
      expect: {json: {outcome: "${outcome}"}}
  I file its findings:
    - http: {post: "/projects/${shop.id}/defects"}
  I dismiss its finding as {reason}:
    - http: {put: "/projects/${shop.id}/findings/${run.result.findings[0].id}/dismissal", json: {reason: "${reason}"}}
  the defects are:
    - http: {get: "/projects/${shop.id}/defects"}
      expect: {json: "${rows}"}
