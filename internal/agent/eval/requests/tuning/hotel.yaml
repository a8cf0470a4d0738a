# Model-labelled requests that the router learns from.
endpoints:
  - GET /hotels Hotels searchHotels
  - GET /hotels/{id} Hotels getHotel
  - GET /hotels/{id}/rooms Rooms listRooms
  - PUT /hotels/{id}/rooms/{n} Rooms updateRoom
  - POST /reservations Reservations createReservation
  - GET /reservations/{id} Reservations getReservation
  - DELETE /reservations/{id} Reservations cancelReservation
  - POST /guests Guests registerGuest
  - GET /guests/{id}/loyalty-points Guests getPoints
  - GET /amenities Amenities listAmenities
  - POST /coupons Coupons createCoupon
  - GET /ping Monitoring ping
scenarios: [no double booking, cancel within a day]
requests:
  runs:
    Run the whole test suite against the API: run_tests
    would you please test every single endpoint?: run_tests
    The staging box is back up. Go ahead and start the tests.: run_tests
    let's get a full test run done: run_tests
    hit the API with everything you've got: run_tests
    I need a complete round of testing: run_tests
    okay, execute the tests: run_tests
    check the entire API for me: run_tests
    test reservations: run_tests(endpoint_filter=reservations)
    run whatever covers the guest endpoints: run_tests(endpoint_filter=guests)
    Can you put the coupons API through its tests?: run_tests(endpoint_filter=coupons)
    I touched the rooms code, so test that part: run_tests(endpoint_filter=rooms)
    run tests for POST /reservations: run_tests(endpoint_filter=POST /reservations)
    test the loyalty points endpoint: run_tests(endpoint_filter=loyalty-points)
    please check the amenity routes: run_tests(endpoint_filter=amenities)
    test both guests and coupons: run_tests(endpoint_filter=guests,coupons)
    run the negative tests against reservations: run_tests(category=negative, endpoint_filter=reservations)
    see what guests does with malformed input: run_tests(category=negative, endpoint_filter=guests)
    boundary checks for the coupon endpoints: run_tests(category=boundary, endpoint_filter=coupons)
    validate that hotel responses follow the schema: run_tests(category=schema, endpoint_filter=hotels)
    test the mandatory fields of reservations: run_tests(category=required_fields, endpoint_filter=reservations)
    make sure everything needs authentication: run_tests(category=authentication)
    run the cross-user access tests: run_tests(category=authorization)
    look for vulnerabilities in the guests API: run_tests(category=security, endpoint_filter=guests)
    just the status code tests for now: run_tests(category=status_codes)
    run the workflow checks on reservations: run_tests(category=workflow, endpoint_filter=reservations)
    run the lot except for coupons: run_tests(exclude=coupons)
  reading:
    What endpoints does this API offer?: list_apis
    list everything I can call: list_apis
    show me the operations you know: list_apis
    I forgot, which APIs are loaded?: list_apis
    which routes belong to guests?: list_apis(endpoint_filter=guests)
    list the reservation APIs: list_apis(endpoint_filter=reservations)
    show only the PUT endpoints: list_apis(endpoint_filter=PUT)
    Show me how the last run went: get_results
    what were the findings?: get_results
    did any tests fail: get_results
    I'd like to see the test results: get_results
    how many passed and how many failed?: get_results
    what's broken?: get_results
    open the latest report: get_results
    What fails most often?: get_failure_trends
    show me the least stable endpoints: get_failure_trends
    are there any trends in our failures?: get_failure_trends
    which tests keep failing run after run?: get_failure_trends
    which API has given us the most errors so far: get_failure_trends
    Why is the reservations test failing?: explain_failure(finding=reservations)
    walk me through the second failure: explain_failure(finding=2)
    what's behind that error?: explain_failure
    explain finding 4 to me: explain_failure(finding=4)
    how would I fix the first one: explain_failure(finding=1)
  defects:
    Create defects for whatever failed: create_defects
    go ahead and file tickets for these: create_defects
    log a bug for each of the failures: create_defects
    can you write these up as defects?: create_defects
    open issues for the failed checks please: create_defects
    I want the failures reported as bugs: create_defects
  scenarios:
    "create a scenario: a guest cannot book a room that is taken": draft_scenario(rule=a guest cannot book a room that is taken)
    draft a test which checks that a coupon can be used only once: draft_scenario(rule=a coupon can be used only once)
    run the no double booking scenario: run_scenario(name=no double booking)
    can you run my cancel within a day scenario?: run_scenario(name=cancel within a day)
  typos:
    rn all the tets: run_tests
    test the resevations endpoints: run_tests(endpoint_filter=reservations)
    run negaitve tests for gests: run_tests(category=negative, endpoint_filter=guests)
    run boundray test on coupns: run_tests(category=boundary, endpoint_filter=coupons)
    exectue the securtiy tests: run_tests(category=security)
    lisst the endpints: list_apis
    show the lats results: get_results
    cerate defecs for the failed tests: create_defects
    what fials most ofen: get_failure_trends
    expain the frst failur: explain_failure(finding=1)
  two steps:
    run the guest tests and open defects for anything that fails: run_tests(endpoint_filter=guests); create_defects
    do a full run, then log the bugs: run_tests; create_defects
    run schema tests for hotels and afterwards show the trends: run_tests(category=schema, endpoint_filter=hotels); get_failure_trends
    tell me which coupon endpoints exist and then test them: list_apis(endpoint_filter=coupons); run_tests(endpoint_filter=coupons)
    test reservations and explain the first failure: run_tests(endpoint_filter=reservations); explain_failure(finding=1)
    pull up the results, then raise tickets: get_results; create_defects
  follow-ups:
    test the rooms >> please run that once more: run_tests(endpoint_filter=rooms)
    run boundary tests on guests >> do the same with coupons: run_tests(category=boundary, endpoint_filter=coupons)
    run boundary tests on guests >> and now required fields: run_tests(category=required_fields, endpoint_filter=guests)
    run all tests >> again but just hotels: run_tests(endpoint_filter=hotels)
    run all tests >> why did the third one fail?: explain_failure(finding=3)
    run all tests >> make defects out of those: create_defects
    run all tests >> how bad is it?: get_results
    list the guest endpoints >> run the negative tests on those: run_tests(category=negative, endpoint_filter=guests)
  negations:
    Please don't run anything for the moment: none
    I do not want any tests run: none
    no tests yet, I'm still setting things up: none
    don't open tickets for these: none
    we shouldn't run the security suite today: none
    stop, don't test reservations: none
    don't test anything, I only want the list of endpoints: list_apis
    give me the last results without starting a new run: get_results
    run the tests once the migration has finished: none
  questions:
    How can I test just one endpoint?: none
    what is checked by the authorization tests?: none
    could running the tests break anything?: none
    ought I to run the negative tests first?: none
    will you file defects automatically?: none
    what does boundary mean here: none
  off-topic:
    what should I cook tonight?: none
    good afternoon: none
    who wrote Hamlet: none
    my nose is running: none
    check the train times to Berlin: none
    tell me something funny: none
    cheers, bye: none
    book a room for two nights: none
