phrases:
  a payment of {amount} {currency}:
    - id: pay
      http: {post: /payments, json: {amount: "${amount}", currency: "${currency}"}}
      cleanup:
        - http: {delete: "/payments/${pay.json.id}"}
  I refund {amount}:
    - http: {post: "/payments/${pay.json.id}/refunds", json: {amount: "${amount}"}}
