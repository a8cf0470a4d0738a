include: [../common.yaml]
groups:
  sign in:
    inputs: {path: null}
    steps:
      - browser: {open: "${path}"}
      - browser: {fill: Access token, with: "${env.ASSAY_ACCESS_TOKEN}"}
      - browser: {click: Sign in}

scenarios:
  - name: a wrong token does not sign in
    steps:
      - browser: {open: /}
      - browser: {fill: Access token, with: not-the-token}
      - browser: {click: Sign in}
      - browser: {see: not this server's access token}
      - browser: {open: /ui/new}
        expect: {url: {contains: /ui/signin}}

  - name: a new user goes from a definition to a filed defect
    steps:
      - use: {group: sign in, with: {path: /ui/new}}
      - browser: {click: From a URL}
      - browser: {fill: Address of the definition, with: "${sample}/openapi.json"}
      - id: added
        browser: {click: Read the definition}
        expect: {text: {contains: Sample Payments API}}
        cleanup:
          - http: {delete: "/projects/${added.url | regex '/projects/(\\w+)'}"}
      - browser: {click: Set the target}
      - browser: {fill: Token or API key, with: "${env.SAMPLE_TOKEN}"}
      - browser: {click: Save target}
      - browser: {click: Confirm and run}
      - browser: {click: Accepts a request without the required currency, timeout: 30s}
      - browser: {see: 201 Created}
      - browser: {click: Create defect}
      - browser: {see: "Defect 1: open"}
      - name: the API has the same defect
        http: {get: "/projects/${added.url | regex '/projects/(\\w+)'}/defects"}
        expect: {json: [{status: open, finding: {operation: POST /payments}}]}

  - name: the chat answers on a phone, and shows markup as text
    steps:
      - {id: shop, use: project}
      - browser: {viewport: 390x844}
      - use: {group: sign in, with: {path: "/ui/projects/${shop.id}/chat"}}
      - browser: {fill: Message, with: list the endpoints}
      - browser: {click: {label: Send}}
      - browser: {see: Sample Payments API has 6 endpoints}
      - browser: {fill: Message, with: "draft a scenario: <b>hello</b>"}
      - browser: {click: {label: Send}}
      - browser: {see: needs a model}
      - name: the stored conversation has it as it was typed
        browser: {open: "/ui/projects/${shop.id}/chat"}
        expect: {text: {contains: <b>hello</b>}}
