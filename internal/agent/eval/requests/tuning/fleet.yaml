# Model-labelled requests that the router learns from.
endpoints:
  - GET /vehicles Vehicles listVehicles
  - POST /vehicles Vehicles addVehicle
  - GET /vehicles/{vin} Vehicles getVehicleById
  - PUT /vehicles/{vin}/location Vehicles updateLocation
  - GET /drivers Drivers listDrivers
  - DELETE /drivers/{id} Drivers removeDriver
  - POST /trips Trips startTrip
  - GET /trips/findByStatus Trips findTripsByStatus
  - GET /store/inventory Store getInventory
  - POST /store/order Store placeOrder
  - GET /user/login User loginUser
  - GET /alerts Alerts listAlerts
requests:
  runs:
    Let's see how the API holds up: run_tests
    Put everything to the test: run_tests
    do your thing and test it all: run_tests
    run em all: run_tests
    full suite, go: run_tests
    I want all tests to be run: run_tests
    please to run all test: run_tests
    Would you be so kind as to run the entire suite?: run_tests
    It'd be great if you could run the tests: run_tests
    Could you have a go at testing the API?: run_tests
    get the tests running: run_tests
    get testing: run_tests
    tests, please: run_tests
    trigger a complete regression pass: run_tests
    I'm ready, start the tests: run_tests
    validate the entire API: run_tests
    run whatever tests you have: run_tests
    Run all tests and let me know: run_tests
    go test: run_tests
    test the whole thing end to end: run_tests(category=*)
    can you just run everything real quick: run_tests
    Before I merge, run all the tests: run_tests
    run a health check on the whole API: run_tests
    The deploy is finished so please run the suite: run_tests
    I haven't run the tests yet, please run them: run_tests
    nothing has been tested yet, so run everything: run_tests
    don't wait, run the tests now: run_tests
    no problem, run all tests: run_tests
    run all tests, no exceptions: run_tests
    run all the tests, don't skip any: run_tests
    test vehicles: run_tests(endpoint_filter=vehicles)
    vehicles tests go: run_tests(endpoint_filter=vehicles)
    focus on the trips endpoints and run their tests: run_tests(endpoint_filter=trips)
    I'm worried about drivers, can you test those?: run_tests(endpoint_filter=drivers)
    exercise the store inventory endpoint: run_tests(endpoint_filter=inventory)
    test the store: run_tests(endpoint_filter=store)
    check the inventory endpoint: run_tests(endpoint_filter=inventory)
    run tests for inventory: run_tests(endpoint_filter=inventory)
    test findByStatus: run_tests(endpoint_filter=findByStatus)
    run the tests for getVehicleById: run_tests(endpoint_filter=getVehicleById)
    test user login: run_tests(endpoint_filter=login)
    test the endpoint that adds a vehicle: run_tests(endpoint_filter=*)
    run tests only against the Alerts tag: run_tests(endpoint_filter=alerts)
    test everything under /store: run_tests(endpoint_filter=/store)
    run the suite but only for trips: run_tests(endpoint_filter=trips)
    run tests, vehicles only: run_tests(endpoint_filter=vehicles)
    limit the run to drivers and go: none
    run all vehicle-related tests: run_tests(endpoint_filter=vehicles)
    kick the tires on the driver API: run_tests(endpoint_filter=drivers)
    smoke test trips: run_tests(endpoint_filter=trips)
    test PUT and DELETE: run_tests(endpoint_filter=PUT,DELETE)
    run the negative suite against vehicles: run_tests(category=negative, endpoint_filter=vehicles)
    send malformed payloads to trips: run_tests(category=negative, endpoint_filter=trips)
    see how vehicles copes with invalid data: run_tests(category=negative, endpoint_filter=vehicles)
    check that trips rejects bad requests: run_tests(category=negative, endpoint_filter=trips)
    test error handling: run_tests(category=negative)
    run the validation tests for drivers: run_tests(category=negative, endpoint_filter=drivers)
    vehicles negative tests: run_tests(category=negative, endpoint_filter=vehicles)
    negative-test the store: run_tests(category=negative, endpoint_filter=store)
    test min and max values on vehicles: run_tests(category=boundary, endpoint_filter=vehicles)
    try out-of-range values on trips: run_tests(category=boundary, endpoint_filter=trips)
    check boundaries: run_tests(category=boundary)
    test with missing fields: run_tests(category=required_fields)
    validate responses against the OpenAPI schema: run_tests(category=schema)
    check the drivers responses match their schemas: run_tests(category=schema, endpoint_filter=drivers)
    check HTTP status codes for every endpoint: run_tests(category=status_codes)
    run status_codes on alerts: run_tests(category=status_codes, endpoint_filter=alerts)
    make sure unauthenticated requests get rejected: run_tests(category=authentication)
    try calling the API with no credentials: run_tests(category=authentication)
    run the login checks: run_tests(endpoint_filter=login)
    test for IDOR on vehicles: run_tests(category=authorization, endpoint_filter=vehicles)
    check users can't read each other's trips: run_tests(category=authorization, endpoint_filter=*)
    test the create-read-update-delete flow for vehicles: run_tests(category=workflow, endpoint_filter=vehicles)
    pentest the API: run_tests(category=security)
    probe for security holes: run_tests(category=security)
    "run tests (category: boundary, endpoint: trips)": run_tests(category=boundary, endpoint_filter=trips)
    run tests in the schema category: run_tests(category=schema)
    run both boundary and required field tests on trips: run_tests(category=negative, endpoint_filter=trips)
    run tests for schema: run_tests(category=schema)
  reading:
    what APIs have you got?: list_apis
    what's available: list_apis
    lay out all the endpoints for me: list_apis
    which operations does the spec define?: list_apis
    can I get a list of the routes?: list_apis
    I'm curious what endpoints exist: list_apis
    show what we can test: list_apis
    what APIs do you know about: list_apis
    walk me through the endpoints: list_apis
    what does the API look like?: list_apis
    how many GET endpoints are there: list_apis(endpoint_filter=GET)
    anything for alerts?: list_apis(endpoint_filter=alerts)
    what are the vehicle-related endpoints?: list_apis(endpoint_filter=vehicles)
    which endpoints handle drivers: list_apis(endpoint_filter=drivers)
    show the store ones: list_apis(endpoint_filter=store)
    list trips: list_apis(endpoint_filter=trips)
    search the API for location: list_apis(endpoint_filter=location)
    what calls can I make on /trips: list_apis(endpoint_filter=/trips)
    how did we do?: get_results
    how did testing go: get_results
    what's the verdict?: get_results
    so did it pass: get_results
    were there errors?: get_results
    what came out of the last test run?: get_results
    I missed it, what were the results again?: get_results
    bring up the last report: get_results
    how many checks failed?: get_results
    which ones failed: get_results
    give me the numbers from the previous execution: get_results
    what's the current state of the tests?: get_results
    status?: get_results
    show the test output: get_results
    fetch results of run abc123def456: get_results(run_id=abc123def456)
    what passed and what failed?: get_results
    did the vehicles tests pass last time?: get_results(endpoint_filter=vehicles)
    how are the tests looking?: get_results
    which endpoints are the flakiest?: get_failure_trends
    what's been failing the most lately?: get_failure_trends
    any patterns in the failures?: get_failure_trends
    where do failures cluster?: get_failure_trends
    which APIs are the usual suspects?: get_failure_trends
    show me the hotspots: get_failure_trends
    which routes fail the most across all runs: get_failure_trends
    are failures going up or down?: get_failure_trends
    what has regressed?: get_failure_trends
    failure stats by endpoint: get_failure_trends
    what's our most fragile endpoint: get_failure_trends
    which parts of the API are the most problematic: get_failure_trends
    how stable has the API been?: get_failure_trends
    which endpoints fail repeatedly: get_failure_trends
    how often does trips fail?: get_failure_trends
    why did that one fail: explain_failure
    what's the reason for the failure?: explain_failure
    how come the trips test broke?: explain_failure(finding=trips)
    break down the first error for me: explain_failure(finding=1)
    I don't get why it failed: explain_failure
    what is wrong with the 2nd one?: explain_failure(finding=2)
    explain that in plain English: explain_failure
    what does the 500 on vehicles mean: explain_failure(finding=*)
    diagnose the failing test: explain_failure
    can you tell me why they failed?: explain_failure
    what happened with finding 3?: explain_failure(finding=3)
    why is that a bug?: explain_failure
    how can I fix this?: explain_failure
  defects:
    file tickets for everything that's red: create_defects
    please log bugs for the broken ones: create_defects
    create a bug for every failure: create_defects
    I want defects created for the failed tests: create_defects
    can we get tickets raised for these?: create_defects
    open up issues for those failures: create_defects
    make bug reports out of the failures: create_defects
    track these failures as issues: create_defects
    write bug reports for what you found: create_defects
    add the failures to the backlog: create_defects
    report the failures: create_defects
    log what failed: create_defects
    those look real, file them as bugs: create_defects
    raise a ticket for each problem you found: create_defects
    flag the failures as defects: create_defects
  typos:
    run alll testz: run_tests
    rin the tests: run_tests
    run the test suit: run_tests
    tets everything: run_tests
    test vehicels: run_tests(endpoint_filter=vehicles)
    tst the drivrs: run_tests(endpoint_filter=drivers)
    run negativ tets on trps: run_tests(category=negative, endpoint_filter=trips)
    run scheme tests: run_tests(category=schema)
    run securty chekcs on alrts: run_tests(category=security, endpoint_filter=alerts)
    run worklfow tests: run_tests(category=workflow)
    run bondary tsts: run_tests(category=boundary)
    lits the apis: list_apis
    sho me the endponts: list_apis
    waht endpoints r there: list_apis
    shw the lastest resluts: get_results
    what fialed: get_results
    crate defects: create_defects
    make tickts for the failres: create_defects
    whcih enpoints fial most: get_failure_trends
    explian teh falure: explain_failure
    whyy did it fail: explain_failure
  two steps:
    test the vehicles, then file defects for whatever breaks: run_tests(endpoint_filter=vehicles); create_defects
    run everything and raise bugs: run_tests; create_defects
    run negative tests on trips and log the failures: run_tests(category=negative, endpoint_filter=trips); create_defects
    kick off the suite and ticket anything that fails: run_tests; create_defects
    run the schema checks, after that show me which endpoints fail most: run_tests(category=schema); get_failure_trends
    show me the driver endpoints and run their tests: list_apis(endpoint_filter=drivers); run_tests(endpoint_filter=drivers)
    file defects and then show trends: create_defects; get_failure_trends
    1. run all tests 2. create defects: run_tests; create_defects
    run tests + file bugs: run_tests; create_defects
    run the alert tests and tell me why they fail: run_tests(endpoint_filter=alerts); explain_failure
    run all tests, creating defects for any failures: run_tests; create_defects
  follow-ups:
    test vehicles >> do that again: run_tests(endpoint_filter=vehicles)
    test vehicles >> once more: run_tests(endpoint_filter=vehicles)
    test vehicles >> retry: run_tests(endpoint_filter=vehicles)
    test vehicles >> go again: run_tests(endpoint_filter=vehicles)
    test vehicles >> re-run it: run_tests(endpoint_filter=vehicles)
    test vehicles >> give it another go: run_tests(endpoint_filter=vehicles)
    test vehicles >> same again: run_tests(endpoint_filter=vehicles)
    test vehicles >> repeat that: run_tests(endpoint_filter=vehicles)
    test vehicles >> ok now the drivers: run_tests(endpoint_filter=drivers)
    test vehicles >> drivers too: run_tests(endpoint_filter=drivers)
    test vehicles >> and now for trips: run_tests(endpoint_filter=trips)
    run boundary tests on trips >> same thing for the store: run_tests(category=boundary, endpoint_filter=store)
    run boundary tests on trips >> repeat for vehicles: run_tests(category=boundary, endpoint_filter=vehicles)
    run boundary tests on trips >> this time with security: run_tests(category=security, endpoint_filter=trips)
    test vehicles >> only the negative ones now: run_tests(category=negative, endpoint_filter=vehicles)
    test vehicles >> log those: create_defects
    test vehicles >> why did the first one fail?: explain_failure(finding=1)
    test vehicles >> what does that mean?: explain_failure
    test vehicles >> did it work?: get_results
    test vehicles >> cool: none
    test vehicles >> that's all: none
    test vehicles >> is it the same for drivers?: none
    test vehicles >> no, not the drivers: none
  no run:
    don't run the tests: none
    do NOT execute anything: none
    I'm just looking, don't test anything: none
    hold off for now: none
    no testing today please: none
    let's skip testing for now: none
    we don't need to run the tests: none
    there's no need to test drivers: none
    I didn't ask you to run anything: none
    tests are not to be run: none
    whatever you do, don't run the tests: none
    under no circumstances run the security tests: none
    never mind, don't run it: none
    wait, don't start yet: none
    run the tests when I tell you: none
    we'll run the tests after lunch: none
    I might run the negative tests later: none
    I plan to run all tests on Monday: none
    I'm thinking about running the tests: none
    before running anything, what endpoints are there?: list_apis
    don't run them, just show me the vehicle endpoints: list_apis(endpoint_filter=vehicles)
    I don't want a new run, only the last results: get_results
    no new run, show the trends: get_failure_trends
    don't file defects yet: none
    don't create tickets, just show the failures: get_results
    what does running the tests do?: none
    how does testing work?: none
    what kinds of tests can you run?: none
    can you tell me what tests you would run?: none
    would running all tests change my data?: none
    is it possible to run only schema tests?: none
    do I need a token to run the tests?: none
    what is a boundary test?: none
    when should I run security tests?: none
    am I allowed to test the store?: none
    how many tests would you run on vehicles?: none
    do you think we should run the tests?: none
    where do I click to run tests?: none
    did you run the security tests?: get_results
    what's 2 + 2?: none
    who are you?: none
    good night: none
    sing me a song: none
    what's the capital of Peru?: none
    how do I run faster?: none
    I ran 5k this morning: none
    run for president: none
    check my spelling: none
    test your luck: none
    recommend a good book: none
    write me a python script that runs tests: none
    order a pizza: none
    start a trip: none
    launch the rocket: none
    drop the database: none
    show me the money: none
    is it going to rain?: none
    what's trending on social media?: none
