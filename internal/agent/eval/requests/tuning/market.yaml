# Model-labelled requests that the router learns from.
endpoints:
  - GET /customers customers listCustomers
  - POST /customers customers createCustomer
  - GET /customers/{id} customers getCustomer
  - PATCH /customers/{id} customers updateCustomer
  - DELETE /customers/{id} customers deleteCustomer
  - GET /orders orders listOrders
  - POST /orders orders createOrder
  - GET /orders/{id} orders getOrder
  - PATCH /orders/{id} orders updateOrder
  - DELETE /orders/{id} orders deleteOrder
  - POST /orders/{id}/cancel orders cancelOrder
  - GET /refunds refunds listRefunds
  - POST /refunds refunds createRefund
  - GET /refunds/{id} refunds getRefund
  - GET /products products listProducts
  - POST /products products createProduct
  - GET /products/{id} products getProduct
  - PUT /products/{id} products replaceProduct
  - DELETE /products/{id} products deleteProduct
  - GET /coupons coupons listCoupons
  - POST /coupons coupons createCoupon
  - DELETE /coupons/{id} coupons deleteCoupon
  - GET /health health getHealth
scenarios: [checkout]
requests:
  the rest:
    refunds are still being built so test the rest: run_tests(exclude=refunds)
    coupons are broken, test everything else: run_tests(exclude=coupons)
    I have covered orders and products. Run the others: run_tests(exclude=orders,products)
    the customers are done, check the remaining endpoints: run_tests(exclude=customers)
    test the rest of the order endpoints: run_tests(endpoint_filter=orders)
  background:
    coupons are broken, test them: run_tests(endpoint_filter=coupons)
    this is production, only safe requests please. run it: run_tests(read_only=yes)
    lets see what breaks, run it all: run_tests
    check that endpoints reject requests without a token: run_tests(category=authentication)
    verify orders refuse malformed input: run_tests(category=negative, endpoint_filter=orders)
  steps:
    create a customer, then update their email, then check that it changed: draft_scenario(rule=*)
    place an order, cancel it and make sure the stock comes back: draft_scenario(rule=*)
    add a new product and verify it is listed: draft_scenario(rule=*)
    run all tests >> create a defect for 2 and make sure it has the details: create_defects(finding=2)
  questions:
    run all tests >> is the first one really a bug?: explain_failure(finding=1)
    will running tests delete my data?: none
    does testing change my orders?: none
    thanks, that's all for today: none
  offers:
    test orders, no wait, I meant refunds: run_tests(endpoint_filter=refunds)
    check coupons, make that products: run_tests(endpoint_filter=products)
    do a run that doesn't create or delete anything: run_tests(read_only=yes)
    run the tests that don't delete anything: run_tests(exclude=DELETE)
    I just deployed, can you make sure nothing's broken?: run_tests
    draft an end to end flow for ordering with a coupon: draft_scenario(rule=*)
