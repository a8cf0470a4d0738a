# Model-labelled requests that the router learns from.
endpoints:
  - GET /books books listBooks
  - POST /books books createBook
  - GET /books/{isbn} books getBook
  - DELETE /books/{isbn} books deleteBook
  - GET /books/{isbn}/reviews reviews listReviews
  - GET /authors authors listAuthors
  - POST /members members createMember
  - PATCH /members/{id} members updateMember
  - POST /loans loans checkOutBook
  - POST /loans/{id}/renewals loans renewLoan
  - GET /fines fines listFines
  - GET /branches branches listBranches
scenarios: [overdue loan cannot be renewed, borrow and return]
requests:
  runs:
    Please run the full set of tests.: run_tests
    can you test this API for me: run_tests
    Go through every endpoint and test it: run_tests
    start the test suite now: run_tests
    I'd like a complete check of the service: run_tests
    alright, let's test: run_tests
    run everything you can: run_tests
    we just shipped a new build - run the regression tests: run_tests
    test the loans endpoints: run_tests(endpoint_filter=loans)
    Could you run the tests that cover authors?: run_tests(endpoint_filter=authors)
    check that the fines API is working: run_tests(endpoint_filter=fines)
    run only the member tests: run_tests(endpoint_filter=members)
    test DELETE /books/{isbn}: run_tests(endpoint_filter=DELETE /books/{isbn})
    have a go at the review endpoints: run_tests(endpoint_filter=reviews)
    run tests on books and authors please: run_tests(endpoint_filter=books,authors)
    verify loan renewals: run_tests(endpoint_filter=renewals)
    do the negative tests for members: run_tests(category=negative, endpoint_filter=members)
    feed invalid values into the books API: run_tests(category=negative, endpoint_filter=books)
    I want boundary testing on loans: run_tests(category=boundary, endpoint_filter=loans)
    check the books responses against their schema: run_tests(category=schema, endpoint_filter=books)
    see if members enforces its required fields: run_tests(category=required_fields, endpoint_filter=members)
    run the authentication suite: run_tests(category=authentication)
    test authorization across the whole API: run_tests(category=authorization)
    run a quick security check on branches: run_tests(category=security, endpoint_filter=branches)
    only status code checks this time: run_tests(category=status_codes)
    exercise the full lifecycle of a loan: run_tests(category=workflow, endpoint_filter=loans)
    test all of it apart from the fines: run_tests(exclude=fines)
  reading:
    Which APIs can I test here?: list_apis
    print every route: list_apis
    what operations are supported: list_apis
    give me the endpoint list: list_apis
    what endpoints are related to loans?: list_apis(endpoint_filter=loans)
    show the APIs for books: list_apis(endpoint_filter=books)
    are there any PATCH endpoints?: list_apis(endpoint_filter=PATCH)
    What were the results of the last run?: get_results
    tell me how the tests went: get_results
    how many failed: get_results
    show me the latest test report: get_results
    did everything pass?: get_results
    what problems turned up?: get_results
    quick summary of the previous run please: get_results
    Which endpoints fail the most often?: get_failure_trends
    what are our most error-prone APIs: get_failure_trends
    show how failures have trended: get_failure_trends
    is anything failing intermittently?: get_failure_trends
    where do we break most frequently: get_failure_trends
    Why did the books test fail?: explain_failure(finding=books)
    explain the third finding: explain_failure(finding=3)
    what's causing this error: explain_failure
    can you go into more detail on the first one?: explain_failure(finding=1)
    what does the schema failure mean?: explain_failure(finding=schema)
  defects:
    Create defects for all the failures: create_defects
    please raise bugs for the tests that failed: create_defects
    open an issue for every finding: create_defects
    log those problems as tickets: create_defects
    could you turn these into defects?: create_defects
    file bug reports: create_defects
  scenarios:
    draft a scenario for the rule a member may not hold more than five loans: draft_scenario(rule=a member may not hold more than five loans)
    write a test to make sure a deleted book cannot be borrowed: draft_scenario(rule=a deleted book cannot be borrowed)
    run the borrow and return scenario: run_scenario(name=borrow and return)
    please execute the overdue loan scenario: run_scenario(name=overdue loan cannot be renewed)
  typos:
    run al the tsets: run_tests
    tesst the boks endpoints: run_tests(endpoint_filter=books)
    run negatve tests for memebrs: run_tests(category=negative, endpoint_filter=members)
    runn schmea checks: run_tests(category=schema)
    run authetication tests on laons: run_tests(category=authentication, endpoint_filter=loans)
    list teh endpionts: list_apis
    show me teh rsults: get_results
    creaet defects for faliures: create_defects
    which endpoins fail mots: get_failure_trends
    explan the secnd failure: explain_failure(finding=2)
  two steps:
    run the loan tests and create defects for what fails: run_tests(endpoint_filter=loans); create_defects
    test everything, then file bugs: run_tests; create_defects
    run boundary tests on books and then show the failure trends: run_tests(category=boundary, endpoint_filter=books); get_failure_trends
    list the member endpoints and run negative tests on them: list_apis(endpoint_filter=members); run_tests(category=negative, endpoint_filter=members)
    show me the last results and open tickets for the failures: get_results; create_defects
    run the security checks; if any fail, log them: run_tests(category=security); create_defects
  follow-ups:
    test the authors >> run it one more time: run_tests(endpoint_filter=authors)
    run schema tests on books >> and the same for loans please: run_tests(category=schema, endpoint_filter=loans)
    run schema tests on books >> now the negative tests: run_tests(category=negative, endpoint_filter=books)
    run all tests >> try that again with only the fines: run_tests(endpoint_filter=fines)
    run all tests >> explain number 2: explain_failure(finding=2)
    run all tests >> raise tickets for them: create_defects
    run all tests >> so what broke?: get_results
    show the loan endpoints >> ok test them: run_tests(endpoint_filter=loans)
  negations:
    Don't run any tests right now: none
    please don't start anything: none
    I'm not ready to test the books yet: none
    do not file any bugs: none
    let's hold off on the security tests: none
    no, don't test loans: none
    don't run tests, just tell me which endpoints exist: list_apis
    show me the trends but do not run anything: get_failure_trends
    we can run the tests tomorrow morning: none
  questions:
    How would I run only the schema tests?: none
    what do the workflow tests check?: none
    is it dangerous to run everything?: none
    should we test the members endpoint?: none
    does running tests create data?: none
    what is a required fields test: none
  off-topic:
    what's a good name for a dog?: none
    hi there: none
    how tall is Mount Everest: none
    I need to run some errands: none
    can you check the football scores?: none
    write me a haiku: none
    thanks, that's all for today: none
    borrow a book for me: none
