groups:
  payment:
    inputs: {amount: null, currency: EUR}
    steps:
      - id: pay
        http: {post: /payments, json: {amount: "${amount}", currency: "${currency}"}}
        expect: {status: 201, json: {currency: "${currency}", status: captured}}
        cleanup:
          - http: {delete: "/payments/${pay.json.id}"}
    outputs: {id: "${pay.json.id}"}

scenarios:
  - name: a refund cannot exceed its payment
    tags: [smoke]
    data: refunds.csv
    steps:
      - id: payment
        use: {group: payment, with: {amount: "${paid}"}}
      - http: {post: "/payments/${payment.id}/refunds", json: {amount: "${refund}"}}
        expect: {status: "${status}"}

  - name: a refund is listed
    steps:
      - id: payment
        use: {group: payment, with: {amount: 20, currency: GBP}}
      - http: {post: "/payments/${payment.id}/refunds", json: {amount: 5}}
      - http: {get: "/payments/${payment.id}/refunds"}
        expect: {json: {length: 1, contains: {amount: 5}}}
        eventually: 5s
