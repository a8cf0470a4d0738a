name: paying at the checkout
steps:
  - browser: {open: /checkout}
    expect: {title: Checkout}
  - browser: {fill: Amount, with: 12}
  - browser: {select: Currency, with: GBP}
  - browser: {tick: I agree}
  - browser: {click: Pay}
    expect: {text: {contains: Thank you}}
  - id: receipt
    browser: {read: table}
    expect: {rows: [{Amount: 12, Currency: GBP}]}
    cleanup:
      - http: {delete: "/payments/${receipt.rows[0].Payment}"}
