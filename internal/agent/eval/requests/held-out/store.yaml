# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /customers customers listCustomers
  - POST /customers customers createCustomer
  - GET /customers/{id} customers getCustomer
  - PUT /customers/{id} customers updateCustomer
  - DELETE /customers/{id} customers deleteCustomer
  - GET /orders orders listOrders
  - POST /orders orders createOrder
  - GET /orders/{id} orders getOrder
  - PATCH /orders/{id} orders updateOrder
  - DELETE /orders/{id} orders deleteOrder
  - GET /products products listProducts
  - POST /products products createProduct
  - GET /products/{id} products getProduct
  - GET /coupons coupons listCoupons
  - POST /coupons coupons createCoupon
  - DELETE /coupons/{id} coupons deleteCoupon
  - GET /refunds refunds listRefunds
  - POST /refunds refunds createRefund
scenarios: [guest checkout, expired coupon, partial refund]
requests:
  whole:
    "ok let's run the whole suite": "run_tests"
    "Could you test this API for me?": "run_tests"
    "just deployed, give everything a once-over with the tests": "run_tests"
    "run al the tets": "run_tests"
  scoped:
    "test customers": "run_tests(endpoint_filter=customers)"
    "can you run the coupon tests please?": "run_tests(endpoint_filter=coupons)"
    "I changed the refund code this morning, test that part": "run_tests(endpoint_filter=refunds)"
    "run POST /orders only": "run_tests(endpoint_filter=POST /orders)"
    "test the endpoint that deletes a customer": "run_tests(endpoint_filter=DELETE /customers/{id})"
    "run products and coupons, nothing else": "run_tests(endpoint_filter=products,coupons)"
    "only test the GETs": "run_tests(endpoint_filter=GET)"
    "run tests for updateOrder": "run_tests(endpoint_filter=updateOrder)"
    "test /products/{id}": "run_tests(endpoint_filter=/products/{id})"
    "pls test the custmers endpoints": "run_tests(endpoint_filter=customers)"
    "run the GET tests for orders": "run_tests(endpoint_filter=GET orders)"
  categories:
    "run negative tests on refunds": "run_tests(category=negative, endpoint_filter=refunds)"
    "check that the responses match the schema": "run_tests(category=schema)"
    "try calling orders without a token": "run_tests(category=authentication, endpoint_filter=orders)"
    "test whether one user can read another user's orders": "run_tests(category=authorization, endpoint_filter=orders)"
    "boundary and required field tests for POST /products": "run_tests(category=boundary,required_fields, endpoint_filter=POST /products)"
    "test paging and sorting on products": "run_tests(category=lists, endpoint_filter=products)"
    "look for race conditions in coupons": "run_tests(category=concurrency, endpoint_filter=coupons)"
    "do a security run": "run_tests(category=security)"
    "put customers through the full CRUD cycle": "run_tests(category=workflow, endpoint_filter=customers)"
    "verify the status codes across the API": "run_tests(category=status_codes)"
  exclusions:
    "run everything but leave refunds alone": "run_tests(exclude=refunds)"
    "go ahead and test, just don't delete anything": "run_tests(exclude=DELETE)"
    "run the tests in read-only mode": "run_tests(read_only=yes)"
    "this is live data so test orders without changing anything": "run_tests(endpoint_filter=orders, read_only=yes)"
    "all tests minus the security ones": "run_tests(category=-security)"
    "test customers, skip PUT and DELETE": "run_tests(endpoint_filter=customers, exclude=PUT,DELETE)"
    "run schema tests on everything other than coupons": "run_tests(category=schema, exclude=coupons)"
    "full run, excluding POST /refunds": "run_tests(exclude=POST /refunds)"
    "don't test orders, test products": "run_tests(endpoint_filter=products)"
  missing:
    "run the wishlist tests": "run_tests(endpoint_filter=wishlist)"
    "boundary tests for the shipping endpoint please": "run_tests(category=boundary, endpoint_filter=shipping)"
    "test everything except invoices": "run_tests(exclude=invoices)"
    "test GET /warehouses": "run_tests(endpoint_filter=GET /warehouses)"
  followups:
    "run boundary tests on orders >> same for refunds": "run_tests(category=boundary, endpoint_filter=refunds)"
    "test the coupons endpoints >> again please": "run_tests(endpoint_filter=coupons)"
    "run schema tests on products >> and the negative ones": "run_tests(category=negative, endpoint_filter=products)"
    "run security tests on customers >> now run the entire suite": "run_tests"
    "test orders >> how did it go?": "get_results"
    "explain finding 3 >> ok file a defect for it": "create_defects(finding=this)"
  several:
    "test refunds and then file defects for whatever fails": "run_tests(endpoint_filter=refunds); create_defects"
    "run the schema checks, then show me the results": "run_tests(category=schema); get_results"
  endpoints:
    "what endpoints are there?": "list_apis"
    "show me the order routes": "list_apis(endpoint_filter=orders)"
    "which endpoints use DELETE?": "list_apis(endpoint_filter=DELETE)"
    "give me an overview of this API's operations": "list_apis"
    "just list the coupon endpoints, don't test them": "list_apis(endpoint_filter=coupons)"
  results:
    "did refunds pass?": "get_results(endpoint_filter=refunds)"
    "what failed?": "get_results"
    "show the last run": "get_results"
    "were there any failures on POST /orders": "get_results(endpoint_filter=POST /orders)"
    "how many tests passed": "get_results"
    "no need to rerun, just tell me how customers did": "get_results(endpoint_filter=customers)"
  defects:
    "file defects for all of these": "create_defects"
    "raise a bug for finding 4": "create_defects(finding=4)"
    "open tickets for 2 and 5": "create_defects(finding=2,5)"
    "log this one as a defect": "create_defects(finding=this)"
    "file everything except number 3": "create_defects(finding=1,2,4,5)"
    "create defects for the high severity findings only": "create_defects(finding=high)"
    "file a bug for the rounding one": "create_defects(finding=*)"
    "make defects for the orders failures": "create_defects(finding=orders)"
  filed:
    "what defects have we filed so far?": "list_defects"
    "list open bugs": "list_defects"
    "did you already create any tickets?": "list_defects"
  trends:
    "which tests are flaky?": "get_failure_trends"
    "are we doing better than last week?": "get_failure_trends"
    "what keeps failing run after run": "get_failure_trends"
    "anything newly broken since the previous run?": "get_failure_trends"
  explain:
    "why did this fail?": "explain_failure"
    "explain #2": "explain_failure(finding=2)"
    "I don't understand the last finding": "explain_failure(finding=last)"
    "tell me more about the negative price failure": "explain_failure(finding=*)"
    "what's the cause of finding 5": "explain_failure(finding=5)"
  scenarios:
    "write a test that a coupon can't be used twice by the same customer": "draft_scenario(rule=*)"
    "draft a scenario: a refund must never exceed the order total": "draft_scenario(rule=*)"
    "run guest checkout": "run_scenario(name=guest checkout)"
    "can you play the expired coupon scenario": "run_scenario(name=expired coupon)"
    "execute my saved partial refund test": "run_scenario(name=partial refund)"
    "what scenarios do I have saved?": "list_scenarios"
    "list scenarios": "list_scenarios"
  nothing:
    "is it possible to test a single endpoint at a time?": "none"
    "tell me what you would run on orders, but don't actually run it": "none"
    "don't start anything yet": "none"
    "we'll test refunds tomorrow after the release": "none"
    "what would happen if I ran the DELETE tests?": "none"
    "how do I exclude an endpoint from a run?": "none"
    "do not file any defects for those": "none"
    "load test orders with 500 users": "none"
    "switch the target to https://staging.example.com": "none"
    "run the black friday scenario": "none"
    "thanks, that's helpful": "none"
    "what is a boundary test?": "none"
    "will the tests create real orders?": "none"
    "my colleague is testing customers by hand today": "none"
    "test products >> wait, stop": "none"
    "should I run security tests against production?": "none"
