include: [../common.yaml]
groups:
  # The answer has what it should, and not the target's token.
  clean:
    inputs: {path: null, has: null}
    steps:
      - http: {get: "${path}"}
        expect: {text: {contains: "${has}", not: {contains: "${env.SAMPLE_TOKEN}"}}}

scenarios:
  - name: a saved token is used, and never returned
    steps:
      - {id: shop, use: project}
      - id: run
        use: {group: run, with: {project: "${shop.id}"}}
        expect: {result: {summary: {reached: 6}}}
      - http: {post: "/projects/${shop.id}/defects"}
      - set: {finding: "${run.result.findings[0].id}"}
      - use: {group: clean, with: {path: "/projects/${shop.id}/target", has: '"saved":["token"]'}}
      - use: {group: clean, with: {path: "/ui/projects/${shop.id}/target", has: Base URL}}
      - use: {group: clean, with: {path: "/runs/${run.id}/result", has: $ASSAY_TOKEN}}
      - use: {group: clean, with: {path: "/runs/${run.id}/findings/${finding}", has: Authorization}}
      - use: {group: clean, with: {path: "/runs/${run.id}/report?kind=json", has: Authorization}}
      - use: {group: clean, with: {path: "/runs/${run.id}/report?kind=junit", has: Authorization}}
      - use: {group: clean, with: {path: "/runs/${run.id}/report?kind=html", has: Authorization}}
      - use: {group: clean, with: {path: "/runs/${run.id}/report?kind=har", has: Authorization}}
      - use: {group: clean, with: {path: "/projects/${shop.id}/defects/export?format=json", has: Authorization}}
      - use: {group: clean, with: {path: "/projects/${shop.id}/findings/${finding}/scenario", has: /payments}}

  - name: a refusal does not echo a token
    steps:
      - {id: shop, use: project}
      - http: {put: "/projects/${shop.id}/target", json: {tokne: "${env.SAMPLE_TOKEN}"}}
        expect: {status: 422, text: {contains: tokne, not: {contains: "${env.SAMPLE_TOKEN}"}}}

  - name: a token pasted into the chat is masked
    steps:
      - {id: shop, use: project}
      - http: {post: /agent/chat, json: {project_id: "${shop.id}", message: "list the endpoints with Bearer ${env.SAMPLE_TOKEN}"}}
        expect:
          json: {message: {contains: "[masked]"}}
          text: {not: {contains: "${env.SAMPLE_TOKEN}"}}
