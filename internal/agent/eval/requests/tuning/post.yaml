# Model-labelled requests that the router learns from.
endpoints:
  - GET /parcels Parcels listParcels
  - POST /parcels Parcels createParcel
  - GET /parcels/{id} Parcels getParcel
  - DELETE /parcels/{id} Parcels deleteParcel
  - GET /parcels/{id}/tracking-events Tracking listEvents
  - GET /couriers Couriers listCouriers
  - PUT /couriers/{id} Couriers updateCourier
  - GET /depots Depots listDepots
  - POST /labels Labels printLabel
  - POST /admin/purge Admin purge
scenarios: [lost parcel is refunded, smoke]
requests:
  runs:
    alright, let's see if anything's broken - run it all: run_tests
    Would you test the couriers for me?: run_tests(endpoint_filter=couriers)
    need a quick regression on parcels before I merge: run_tests(endpoint_filter=parcels)
    test the tracking events stuff: run_tests(endpoint_filter=tracking-events)
    everything but admin: run_tests(exclude=admin)
    run the suite and keep away from /admin/purge: run_tests(exclude=/admin/purge)
    run tests, no DELETE requests: run_tests(exclude=DELETE)
    go over the api without modifying any data: run_tests(read_only=yes)
    readonly run on depots pls: run_tests(endpoint_filter=depots, read_only=yes)
    I'd like the boundary and schema checks run against labels: run_tests(category=boundary,schema, endpoint_filter=labels)
    does parcels reject invalid payloads? test it: run_tests(category=negative, endpoint_filter=parcels)
    check PUT /couriers/{id} for me: run_tests(endpoint_filter=PUT /couriers/{id})
    run secuirty on the depot endpoints: run_tests(category=security, endpoint_filter=depots)
    start the permission tests: run_tests(category=authorization)
    Test depots. Skip the security stuff.: run_tests(category=*, endpoint_filter=depots)
    test labels, then create defects: run_tests(endpoint_filter=labels); create_defects
    run the smoke scenario: run_scenario(name=smoke)
    kick off the lost parcel scenario please: run_scenario(name=lost parcel is refunded)
    write me a scenario where a delivered parcel cannot be deleted: draft_scenario(rule=a delivered parcel cannot be deleted)
    test parcels >> once more with feeling: run_tests(endpoint_filter=parcels)
    run negative tests on parcels >> couriers next: run_tests(category=negative, endpoint_filter=couriers)
    run all tests >> open a ticket for number 2: create_defects(finding=2)
    run all tests >> those all need bugs filed: create_defects
    run all tests >> log the third and fourth: create_defects(finding=3,4)
    run all tests >> file defects just for the labels failures: create_defects(finding=labels)
    run all tests >> explain 2 >> make a ticket for that one: create_defects(finding=this)
  reading:
    what endpoints has this thing got: list_apis
    show me everything under /parcels: list_apis(endpoint_filter=/parcels)
    which operations are for couriers?: list_apis(endpoint_filter=couriers)
    anything fail?: get_results
    what was the outcome: get_results
    are the depot tests green?: get_results(endpoint_filter=depots)
    what do we break most frequently: get_failure_trends
    show me how failures changed over the last weeks: get_failure_trends
    why does the first one happen?: explain_failure(finding=1)
    help me understand failure 3: explain_failure(finding=3)
    list the bugs we filed: list_defects
    what scenarios exist: list_scenarios
  nothing:
    test the customs endpoints: none
    run everything except warehouses: none
    run scenario smoke2: none
    what would happen if I ran everything?: none
    please don't run the admin tests: none
    can you run tests on a schedule?: none
    how do I file a defect?: none
    I'll run it myself: none
    wait: none
    who built you: none
    is the security scan safe for prod?: none
    great work, bye: none
