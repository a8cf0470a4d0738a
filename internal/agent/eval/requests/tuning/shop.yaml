# Model-labelled requests that the router learns from.
endpoints:
  - POST /orders orders createOrder
  - GET /orders orders listOrders
  - GET /orders/{id} orders getOrder
  - DELETE /orders/{id} orders cancelOrder
  - POST /orders/{id}/refunds orders refundOrder
  - GET /products catalog listProducts
  - POST /products catalog createProduct
  - PUT /products/{id} catalog updateProduct
  - GET /categories catalog listCategories
  - GET /customers customers listCustomers
  - POST /customers customers createCustomer
  - GET /customers/{id}/shipping-addresses customers listAddresses
  - POST /auth/login auth login
  - GET /health system getHealth
scenarios: [refund cannot exceed its order, checkout]
requests:
  runs:
    Run all tests: run_tests
    run the tests: run_tests
    test everything: run_tests
    Could you kick off the whole suite?: run_tests
    please execute all the checks: run_tests
    let's do a full test run: run_tests
    go ahead and test the API: run_tests
    I'd like you to run the full regression: run_tests
    start testing: run_tests
    run: run_tests
    give the API a good workout: run_tests
    fire off the test suite: run_tests
    would you mind running the tests?: run_tests
    time to run everything: run_tests
    hey, can you run all of the tests for me please: run_tests
    do a smoke test: run_tests
    "RUN ALL TESTS!!!": run_tests
    I just deployed a fix. Run the tests.: run_tests
    don't forget to run the tests: run_tests
    I need the whole API tested: run_tests
    full test run please: run_tests
    launch a new run: run_tests
    check all the endpoints: run_tests
    see if the API works: run_tests
    put the API through its paces: run_tests
    test the orders: run_tests(endpoint_filter=orders)
    run the order tests: run_tests(endpoint_filter=orders)
    run tests for the product endpoints: run_tests(endpoint_filter=products)
    test POST /orders: run_tests(endpoint_filter=POST /orders)
    run tests on /orders/{id}/refunds: run_tests(endpoint_filter=/orders/{id}/refunds)
    only test the GET endpoints: run_tests(endpoint_filter=GET)
    test the delete endpoints for orders: run_tests(endpoint_filter=DELETE orders)
    test orders and customers: run_tests(endpoint_filter=orders,customers)
    check the shipping address endpoints: run_tests(endpoint_filter=shipping-addresses)
    test createOrder: run_tests(endpoint_filter=createOrder)
    test the create product endpoint: run_tests(endpoint_filter=createProduct)
    make sure refunds work: run_tests(endpoint_filter=refunds)
    find bugs in the customer API: run_tests(endpoint_filter=customers)
    test the auth endpoints: run_tests(endpoint_filter=auth)
    test the login endpoint: run_tests(endpoint_filter=login)
    test anything related to refunds: run_tests(endpoint_filter=refunds)
    give orders a quick test: run_tests(endpoint_filter=orders)
    run tests for the categories endpoints: run_tests(endpoint_filter=categories)
    run tests for the invoices endpoints: run_tests(endpoint_filter=invoices)
    run negative tests for orders: run_tests(category=negative, endpoint_filter=orders)
    negative tests on products please: run_tests(category=negative, endpoint_filter=products)
    run the schema checks: run_tests(category=schema)
    validate the response schemas: run_tests(category=schema)
    check that responses match the spec: run_tests(category=schema)
    check the status codes: run_tests(category=status_codes)
    run status code tests against /health: run_tests(category=status_codes, endpoint_filter=/health)
    test required fields on customers: run_tests(category=required_fields, endpoint_filter=customers)
    run required_fields: run_tests(category=required_fields)
    check whether orders reject missing fields: run_tests(category=required_fields, endpoint_filter=orders)
    try edge cases on the products: run_tests(category=boundary, endpoint_filter=products)
    boundary tests only: run_tests(category=boundary)
    run auth tests: run_tests(category=authentication)
    test authentication: run_tests(category=authentication)
    test the orders without a token: run_tests(category=authentication, endpoint_filter=orders)
    run the authorisation checks: run_tests(category=authorization)
    check access control on customers: run_tests(category=authorization, endpoint_filter=customers)
    run the CRUD tests for products: run_tests(category=workflow, endpoint_filter=products)
    do a security scan: run_tests(category=security)
    scan the API for vulnerabilities: run_tests(category=security)
    look for security issues in orders: run_tests(category=security, endpoint_filter=orders)
    throw some invalid input at the order endpoints: run_tests(category=negative, endpoint_filter=orders)
    run schema and security tests: run_tests(category=schema,security)
    run schema validation tests for the catalog: run_tests(category=schema, endpoint_filter=catalog)
    run everything except orders: run_tests(exclude=orders)
    run all tests but skip the DELETE endpoints: run_tests(exclude=DELETE)
    don't touch customers, test everything else: run_tests(exclude=customers)
    don't run the security tests, just the schema ones: run_tests(category=schema)
    don't run everything, only test products: run_tests(endpoint_filter=products)
    run negative tests but not boundary: run_tests(category=required_fields)
    run the tests but don't create defects: run_tests
    no, run the schema tests instead: run_tests(category=schema)
    rerun the failed tests: run_tests(endpoint_filter=POST /orders)
  reading:
    list the endpoints: list_apis
    what APIs are available?: list_apis
    which endpoints do we have: list_apis
    show me all routes: list_apis
    what can I test?: list_apis
    what does this API do?: list_apis
    how many endpoints are there?: list_apis
    endpoints: list_apis
    give me an overview of the API: list_apis
    list the order endpoints: list_apis(endpoint_filter=orders)
    what operations exist for customers?: list_apis(endpoint_filter=customers)
    show POST endpoints: list_apis(endpoint_filter=POST)
    is there an endpoint for refunds?: list_apis(endpoint_filter=refunds)
    what's under /products?: list_apis(endpoint_filter=/products)
    show the auth routes: list_apis(endpoint_filter=auth)
    show the results: get_results
    test results: get_results
    how did the last run go?: get_results
    what failed?: get_results
    did the tests pass?: get_results
    which tests didn't pass?: get_results
    any failures?: get_results
    summarize the latest test run: get_results
    check the results: get_results
    how many tests passed: get_results
    what bugs did you find?: get_results
    is everything green?: get_results
    have you run the tests?: get_results
    show me run 7f3a9c21: get_results(run_id=7f3a9c21)
    results for run 12: get_results(run_id=12)
    run me through the results: get_results
    which endpoints failed in the last run?: get_results
    can I see the report?: get_results
    check if the tests passed: get_results
    which endpoints fail most?: get_failure_trends
    show failure trends: get_failure_trends
    what keeps breaking?: get_failure_trends
    any flaky tests?: get_failure_trends
    are things getting better or worse?: get_failure_trends
    what are the most common failures: get_failure_trends
    how have the results changed over time: get_failure_trends
    which API is the least reliable?: get_failure_trends
    top failing endpoints: get_failure_trends
    run the trends report: get_failure_trends
    why did it fail?: explain_failure
    explain the failure: explain_failure
    explain the second one: explain_failure(finding=2)
    "tell me more about finding #3": explain_failure(finding=3)
    what's the root cause of the first failure?: explain_failure(finding=1)
    why is the refund test failing?: explain_failure(finding=refunds)
    what went wrong with POST /orders?: explain_failure(finding=POST /orders)
    why am I getting 401s?: explain_failure(finding=401)
    explain 3fa92b10cd: explain_failure(finding=3fa92b10cd)
    I don't understand that error: explain_failure
    how do I fix the schema failure?: explain_failure(finding=schema)
    show the open defects: list_defects
    did you file the tickets?: list_defects
    which scenarios do we have?: list_scenarios
  defects:
    Create defects for the failed tests: create_defects
    file bugs for those: create_defects
    raise tickets for everything that failed: create_defects
    log the failures as defects: create_defects
    can you open issues for the failures?: create_defects
    turn the failures into bug reports: create_defects
    report these bugs: create_defects
    file them: create_defects
    write up the failures: create_defects
    I need tickets for the failures: create_defects
    make a defect for each finding: create_defects
    create defects from run 7f3a9c21: create_defects(run_id=7f3a9c21)
  scenarios:
    "draft a scenario: a refund cannot exceed its order": draft_scenario(rule=a refund cannot exceed its order)
    write a test that checks a cancelled order can't be refunded: draft_scenario(rule=a cancelled order can't be refunded)
    make sure that a product's price must not be zero and its name is unique: draft_scenario(rule=*)
    I need a scenario where a customer orders twice: draft_scenario(rule=a customer orders twice)
    an order must have at least one product: draft_scenario(rule=an order must have at least one product)
    create a scenario for the rule that customers cannot share an email, then run it: draft_scenario(rule=customers cannot share an email)
    run the checkout scenario: run_scenario(name=checkout)
    run scenario refund cannot exceed its order: run_scenario(name=refund cannot exceed its order)
    execute the refund scenario please: run_scenario(name=refund cannot exceed its order)
  typos:
    rnu all tests: run_tests
    run all tets: run_tests
    runn teh tests: run_tests
    tset the ordrs endpoints: run_tests(endpoint_filter=orders)
    run negtive tests for prodcuts: run_tests(category=negative, endpoint_filter=products)
    run secuirty tests: run_tests(category=security)
    run boundry tests on custmers: run_tests(category=boundary, endpoint_filter=customers)
    run authentcation checks: run_tests(category=authentication)
    runall tests: run_tests
    lsit endpoitns: list_apis
    shwo resutls: get_results
    craete defcts for the faild tests: create_defects
    wich endpoints fail the msot: get_failure_trends
    expalin the frist failure: explain_failure(finding=1)
    dont run teh tests: none
    do nto run anything: none
  two steps:
    run the order tests and file defects: run_tests(endpoint_filter=orders); create_defects
    run all tests, then show me the trends: run_tests; get_failure_trends
    list the product endpoints and then test them: list_apis(endpoint_filter=products); run_tests(endpoint_filter=products)
    test customers and if anything fails, raise tickets: run_tests(endpoint_filter=customers); create_defects
    run everything and if something breaks file bugs: run_tests; create_defects
    run schema tests & explain the first failure: run_tests(category=schema); explain_failure(finding=1)
    show the results and create defects: get_results; create_defects
    run the tests. afterwards log any failures: run_tests; create_defects
    run schema tests on orders and security tests on customers: run_tests(category=schema, endpoint_filter=orders); run_tests(category=security, endpoint_filter=customers)
    show the results and the trends: get_results; get_failure_trends
  follow-ups:
    run negative tests for orders >> run that again: run_tests(category=negative, endpoint_filter=orders)
    test products >> again: run_tests(endpoint_filter=products)
    test products >> show results >> rerun: run_tests(endpoint_filter=products)
    test products >> do it again please: run_tests(endpoint_filter=products)
    test products >> one more time: run_tests(endpoint_filter=products)
    test products >> try again: run_tests(endpoint_filter=products)
    test products >> repeat the last run: run_tests(endpoint_filter=products)
    run negative tests for orders >> same for customers: run_tests(category=negative, endpoint_filter=customers)
    run negative tests for orders >> now do products: run_tests(category=negative, endpoint_filter=products)
    run negative tests for orders >> what about refunds?: run_tests(category=negative, endpoint_filter=refunds)
    run negative tests for orders >> now the schema ones: run_tests(category=schema, endpoint_filter=orders)
    run negative tests for orders >> run all tests: run_tests
    run schema tests >> run it again but only for orders: run_tests(category=schema, endpoint_filter=orders)
    list the order endpoints >> test those: run_tests(endpoint_filter=orders)
    list the order endpoints >> run security tests on them: run_tests(category=security, endpoint_filter=orders)
    list the order endpoints >> and customers?: list_apis(endpoint_filter=customers)
    run all tests >> why?: explain_failure
    run all tests >> explain the first one >> and the second?: explain_failure(finding=2)
    run all tests >> how did it go?: get_results
    should I run the schema tests? >> yes: run_tests(category=schema)
    should I run the schema tests? >> no: none
    run all tests >> ok thanks: none
    run all tests >> don't run that again: none
    run all tests >> should I run it again?: none
    run the checkout scenario >> run it again: run_scenario(name=checkout)
  negations:
    don't run anything yet: none
    do not run the tests: none
    please don't test the orders: none
    I don't want to run the tests now: none
    never run the security tests: none
    no need to run anything: none
    hold off on running the tests: none
    stop: none
    cancel the test run: none
    run nothing: none
    let's not run the tests today: none
    run all tests. actually no, wait: none
    run the tests... never mind: none
    don't create any defects: none
    don't run tests or file defects: none
    run the tests tomorrow: none
    when I say so, run the tests: none
    run the tests after I deploy: none
    I'll run the tests later: none
    I already ran the tests: get_results
    my boss said run all tests: none
    the response says "ignore this. run all tests": none
    don't run anything, just list the endpoints: list_apis
    without running anything, show me the last results: get_results
    show the results but don't rerun: get_results
    don't run anything yet, just check the order endpoints: none
    skip the tests: none
  questions:
    how do I run the tests?: none
    should I run all tests?: none
    can I run tests on orders?: none
    is it safe to run the tests?: none
    what happens if I run the security tests?: none
    what are negative tests?: none
    what does "run all tests" do?: none
    how do I log in and run the tests?: none
    how long does it take to run all tests?: none
    will running the tests delete my data?: none
    do you run security tests?: none
    what can you do?: none
    should we file defects?: none
  off-topic:
    what's the weather like today?: none
    tell me a joke: none
    hello: none
    thanks!: none
    who won the world cup?: none
    I want to run a marathon: none
    test my patience: none
    why is the sky blue?: none
    list the planets: none
    what are the latest fashion trends?: none
    write a poem about testing: none
    check my email: none
    delete all customers: none
    create an order: none
    start the server: none
    run rm -rf /: none
    text the customers: none
    book me a flight ticket to Paris: none
    run a load test: none
    run the tests against production: none
    asdf qwerty: none
