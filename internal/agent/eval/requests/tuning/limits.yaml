# Model-labelled requests that the router learns from.
endpoints:
  - GET /parcels parcels listParcels
  - POST /parcels parcels sendParcel
  - DELETE /parcels/{id} parcels cancelParcel
  - GET /depots depots listDepots
  - PUT /depots/{id} depots updateDepot
  - GET /couriers couriers listCouriers
  - POST /couriers couriers hireCourier
scenarios: [lost parcel]
requests:
  filing:
    file all except the depots ones: create_defects(finding=*)
    file everything except the parcels findings: create_defects(finding=*)
    file them all but not the couriers one: create_defects(finding=*)
    log all the failures except those on depots: create_defects(finding=*)
    raise everything apart from the parcels ones: create_defects(finding=*)
    file all but the low ones: create_defects(finding=*)
    file all except 4: create_defects(finding=1,2,3,5)
    file everything but the second finding: create_defects(finding=1,3,4,5)
    ticket all but the third failure: create_defects(finding=1,2,4,5)
    skip 1, but raise 2: create_defects(finding=2)
    file 1 and 3 but not the last one: create_defects(finding=1,3)
    file 2 and 3 but not 4: create_defects(finding=2,3)
    log 1 and 4, but not the second one: create_defects(finding=1,4)
    raise 1, 2 and 3 but not the last: create_defects(finding=1,2,3)
    file 2 but not the first one: create_defects(finding=2)
    ticket 3 and 4 but skip the last one: create_defects(finding=3,4)
    file 1 and 2 and leave 5 alone: create_defects(finding=1,2)
    file 4, not 1: create_defects(finding=4)
    file defects for the invoices: create_defects(finding=invoices)
    don't file 2, just explain it: explain_failure(finding=2)
    don't raise a bug for 5, only tell me why it fails: explain_failure(finding=5)
    no ticket yet, show me the failures first: get_results
  runs:
    don't forget depots, test them now: run_tests(endpoint_filter=depots)
    don't skip parcels this time, run them: run_tests(endpoint_filter=parcels)
    test parcels, paging tests not needed: run_tests(category=-lists, endpoint_filter=parcels)
    test depots, the security checks are not wanted: run_tests(category=-security, endpoint_filter=depots)
    test everything, just not couriers: run_tests(exclude=couriers)
    run the tests, parcels and depots should be skipped: run_tests(exclude=parcels,depots)
    no PUTs. otherwise test depots as usual: run_tests(endpoint_filter=depots, exclude=PUT)
    schema was fine, now run boundary: run_tests(category=boundary)
    can you run the authentication tests?: run_tests(category=authentication)
    can you run tests?: run_tests
    run the tests but only show me the plan: run_tests
    show me the plan for testing parcels: run_tests(endpoint_filter=parcels)
    what would a run on depots send?: run_tests(endpoint_filter=depots)
  names that the API lacks:
    list the invoice endpoints: list_apis(endpoint_filter=invoice)
    list the tariff endpoints: list_apis(endpoint_filter=tariff)
    list the van routes: list_apis(endpoint_filter=van)
    show the customs endpoints: list_apis(endpoint_filter=customs)
    show me the stamp operations: list_apis(endpoint_filter=stamp)
    list all the locker endpoints: list_apis(endpoint_filter=locker)
    list the envelope APIs: list_apis(endpoint_filter=envelope)
    what are the pallet endpoints?: list_apis(endpoint_filter=pallet)
    did freight pass?: get_results(endpoint_filter=freight)
    did the tracking tests pass?: get_results(endpoint_filter=tracking)
    show the results for labels: get_results(endpoint_filter=labels)
  nothing:
    don't draft a scenario for that: none
    do not write a test for this rule: none
    no need to create a scenario: none
    thanks for explaining that failure: none
  wishes that no tool serves:
    clean up the test data: none
    can you clean up what the tests left behind?: none
    remove the leftovers: none
    tidy up after the run: none
    delete all parcels: none
    delete the test data: none
    remove every courier: none
    wipe the depots: none
    create a parcel for me: none
    ignore the depots one, it's known: none
    dismiss that finding: none
    that one is a known issue, mute it: none
    mark 2 as a false positive: none
    close defect 1: none
    reopen defect 3: none
    download the report as pdf: none
    export the defects to csv: none
    change the url to staging: none
    set the token: none
    can you run tests in parallel?: none
    can the tests run in parallel?: none
    could you run them in parallel to save time?: none
    is it possible to run tests in parallel: none
  near misses:
    run all tests >> explain failure 1 >> give me a curl for that: explain_failure
    run all tests >> explain failure 2 >> can I have the curl command?: explain_failure
    run all tests >> curl for the first one please: explain_failure(finding=1)
    run all tests >> is my API ok?: get_results
    run all tests >> is the api healthy?: get_results
    run all tests >> how much of the API did you cover?: get_results
    run all tests >> how many endpoints did you reach?: get_results
    run all tests >> what was the coverage?: get_results
    run all tests >> what was skipped and why?: get_results
    run all tests >> why were some endpoints not reached?: get_results
    run all tests >> which one is worse?: get_results
    run all tests >> which finding is the most serious?: get_results
    run all tests >> is it fixed now?: run_tests
    test parcels >> check whether it is fixed now: run_tests(endpoint_filter=parcels)
    run all tests >> replay the failing ones: run_tests(endpoint_filter=*)
    don't run anything, just tell me what you would do: run_tests
    without running it, what would you test?: run_tests
    dry run please: run_tests
