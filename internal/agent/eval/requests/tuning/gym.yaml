# Model-labelled requests that the router learns from.
endpoints:
  - GET /members Members listMembers
  - POST /members Members createMember
  - GET /members/{id} Members getMember
  - DELETE /members/{id} Members deleteMember
  - GET /classes Classes listClasses
  - POST /classes Classes createClass
  - POST /classes/{id}/bookings Bookings bookClass
  - DELETE /bookings/{id} Bookings cancelBooking
  - GET /trainers Trainers listTrainers
  - PATCH /trainers/{id} Trainers updateTrainer
  - GET /invoices Billing listInvoices
  - POST /invoices/{id}/payments Billing payInvoice
scenarios: [full class refuses a booking, member signup]
requests:
  runs:
    morning! could we get a test pass over the whole api before standup: run_tests
    just pushed a change to bookings, mind giving it a test?: run_tests(endpoint_filter=bookings)
    pls test trainers: run_tests(endpoint_filter=trainers)
    i want to know if the invoices api handles garbage input: run_tests(category=negative, endpoint_filter=invoices)
    security scan on members thx: run_tests(category=security, endpoint_filter=members)
    Run the full suite but leave billing alone: run_tests(exclude=billing)
    test everything, nothing that deletes though: run_tests(exclude=DELETE)
    run the tests in read-only mode: run_tests(read_only=yes)
    this is a shared db so test it without writing anything: run_tests(read_only=yes)
    hit POST /members with boundary values: run_tests(category=boundary, endpoint_filter=POST /members)
    can u check classes + trainers: run_tests(endpoint_filter=classes,trainers)
    Kindly execute the schema validation for the Members module.: run_tests(category=schema, endpoint_filter=members)
    do the auth checks: run_tests(category=authentication)
    test all endpoints other than invoices and trainers: run_tests(exclude=invoices,trainers)
    lets see whether bookings has any race conditions: run_tests(category=concurrency, endpoint_filter=bookings)
    run teh negatve tests on clases: run_tests(category=negative, endpoint_filter=classes)
    only GETs please, run them: run_tests(endpoint_filter=GET)
    fire away, all tests: run_tests
    test members and open tickets for whatever fails: run_tests(endpoint_filter=members); create_defects
    run member signup: run_scenario(name=member signup)
    could you replay the full class scenario: run_scenario(name=full class refuses a booking)
    "new scenario: a trainer can't teach two classes at once": draft_scenario(rule=a trainer can't teach two classes at once)
  follow-ups:
    test members >> ok now trainers: run_tests(endpoint_filter=trainers)
    run schema tests for classes >> fixed it, go again: run_tests(category=schema, endpoint_filter=classes)
    run negative tests for members >> and the same on invoices: run_tests(category=negative, endpoint_filter=invoices)
    run all tests >> what's number 3 about: explain_failure(finding=3)
    run all tests >> ticket the first two: create_defects(finding=1,2)
    run all tests >> file a bug for 2 and 4 only: create_defects(finding=2,4)
    run all tests >> explain the first one >> yep that's real, log it: create_defects(finding=this)
    run all tests >> raise defects for the high severity ones: create_defects(finding=high)
    run all tests >> put all of that in the tracker: create_defects
    run all tests >> retest only what failed: run_tests(endpoint_filter=GET /members)
    test members >> did bookings pass?: get_results(endpoint_filter=bookings)
  reading:
    whats in this api: list_apis
    which routes are there for trainers: list_apis(endpoint_filter=trainers)
    do we have any PATCH endpoints?: list_apis(endpoint_filter=PATCH)
    so how'd it go: get_results
    remind me what broke last time: get_results
    give me a tl;dr of the latest run: get_results
    is it the same stuff failing every time?: get_failure_trends
    are we improving: get_failure_trends
    why's the members one red: explain_failure(finding=members)
    i need more detail on the second finding: explain_failure(finding=2)
    what tickets are still open: list_defects
    any saved scenarios?: list_scenarios
  nothing:
    does running the tests touch real data?: none
    can you run only a single test?: none
    test the lockers endpoint: none
    run boundary tests for subscriptions: none
    run scenario "signup v2": none
    I ran the tests on my laptop earlier and went for lunch: none
    hold on, don't start yet: none
    we'll test bookings after the release: none
    what does the concurrency category do: none
    don't file anything for those: none
    is there a dark mode: none
    nice, thank you!: none
    can it run against graphql?: none
    run the tests on prod: none
    my colleague wants to file the defects herself: none
