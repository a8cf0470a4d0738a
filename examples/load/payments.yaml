name: reading a payment stays quick under load
steps:
  - id: pay
    http: {post: /payments, json: {amount: 12, currency: EUR}}
    cleanup:
      - http: {delete: "/payments/${pay.json.id}"}
  - load:
      stages: [{to: 200/s, for: 500ms}, {to: 200/s, for: 500ms}]
      steps:
        - http: {get: "/payments/${pay.json.id}"}
          expect: {status: 200, json: {currency: EUR}}
    expect: {p95: {lt: 2s}}
