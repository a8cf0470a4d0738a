# Model-labelled requests that the router learns from.
endpoints:
  - GET /projects
  - GET /projects/{id}/tasks
  - POST /tasks
  - GET /users
  - GET /teams
  - GET /webhooks
  - GET /collections
  - GET /records
  - GET /files
  - GET /logs
  - GET /status
requests:
  run every test there is: run_tests
  I just want to run the tests: run_tests
  now run all of the tests from scratch: run_tests
  check how the tasks API is doing: run_tests(endpoint_filter=tasks)
  run the file tests: run_tests(endpoint_filter=files)
  run the log tests: run_tests(endpoint_filter=logs)
  test records: run_tests(endpoint_filter=records)
  run the project tests: run_tests(endpoint_filter=projects)
  test the status endpoint: run_tests(endpoint_filter=/status)
  test the teams endpoints with wrong values: run_tests(category=negative, endpoint_filter=teams)
  check how teams deals with bad requests: run_tests(category=negative, endpoint_filter=teams)
  run failure cases for teams: run_tests(category=negative, endpoint_filter=teams)
  test that requests without a token are rejected: run_tests(category=authentication)
  test unauthorized access: run_tests(category=authentication)
  test too long strings and huge numbers: run_tests(category=boundary)
  test what happens if I omit required fields: run_tests(category=required_fields)
  make sure each endpoint returns the right status: run_tests(category=status_codes)
  what endpoints did you find?: list_apis
  what's in the collection?: list_apis
  summarize the API: list_apis
  which endpoints have failed most over the last runs: get_failure_trends
  which areas fail more than others: get_failure_trends
  which endpoints cause the most problems: get_failure_trends
  what fails every time?: get_failure_trends
  what's the problem with POST /tasks: explain_failure(finding=*)
  explain what happened: explain_failure(finding=*)
  what's the best way to test a REST API?: none
  It failed yesterday, please run all tests again: run_tests
  Not sure if it works, run the tests: run_tests
  I don't trust this build, run everything: run_tests
  Don't ask, just run the tests: run_tests
  cn you run the tests: run_tests
  run all tests once: run_tests
  run the tests in order: run_tests
  run all tests as soon as possible: run_tests
  run the tests so we know what is broken: run_tests
  run all tests, I'll wait: run_tests
  get all the tests run: run_tests
  "users endpoints: run tests": run_tests(endpoint_filter=users)
  test users and nothing else: run_tests(endpoint_filter=users)
  do a security pass on the webhook endpoints: run_tests(category=security, endpoint_filter=webhooks)
  run all tests then defects: run_tests; create_defects
  run tests and auto-file defects: run_tests; create_defects
  run negative tests on teams >> switch to schema tests: run_tests(category=schema, endpoint_filter=teams)
  run schema tests on teams >> I pushed a fix, check again: run_tests(category=schema, endpoint_filter=teams)
  run all tests >> yes: none
  run all tests >> do I need to run it again?: none
  run all tests >> same: none
  run all tests >> users: none
  run all tests >> say that again: none
  run all tests >> hello again: none
  run all tests >> thanks again: none
  Could you run all the tests and file defects for the failures?: run_tests; create_defects
  run the tests and create defects for failures, if any: run_tests; create_defects
  can we test teams?: run_tests(endpoint_filter=teams)
  skip users and run the rest: run_tests(exclude=users)
  I want to make sure nothing broke, so run the tests: run_tests
  put the whole API under test: run_tests
  Show me everything you can test: list_apis
  can you tell me which APIs are in the project: list_apis
  what's the latest: get_results
  Are failures increasing?: get_failure_trends
  what is this bug about: explain_failure
  get those logged: create_defects
  "business rule: a project must have a name": draft_scenario(rule=a project must have a name)
  how do defects work: none
  can you even run tests?: none
  test task creation: run_tests(endpoint_filter=POST tasks)
  run through the whole test suite: run_tests
  show me the details of the last run: get_results
  which endpoints fail a lot: get_failure_trends
  Can you run tests in parallel, or only one at a time?: none
  run all categories but boundary on tasks: run_tests(category=status_codes,schema,required_fields,authentication,authorization,workflow,security,lists,concurrency, endpoint_filter=tasks)
  run the tests 5 times: none
  test tasks with a different token: none
  load test tasks: none
  which endpoints weren't reached?: get_results
  how many requests did you send: get_results
  show me the curl for the second one: explain_failure(finding=2)
  explain the currency bug: explain_failure(finding=currency)
  dismiss the second finding: none
  file a defect for the first one only: create_defects(finding=1)
  file defects for 1 and 3: create_defects(finding=1,3)
  file a defect for 3fa4c1d09e: create_defects(finding=3fa4c1d09e)
  raise a jira for the currency one: create_defects(finding=currency)
  log only the high severity ones as bugs: create_defects(finding=high)
  file bugs for the critical and high failures in tasks: create_defects(finding=tasks critical,tasks high)
  file defects for all except the first: none
  file the top 3 as bugs: none
  file everything except the low ones: none
  file a bug for the last one: create_defects(finding=last)
  test all endpoints apart from the post one: run_tests(exclude=POST)
  test all endpoints apart from the usual: none
  run tests on everything that isn't tasks: run_tests(exclude=tasks)
  test anything but tasks: run_tests(exclude=tasks)
  test the non-GET endpoints: run_tests(exclude=GET)
  run the non-security tests: run_tests(category=status_codes,schema,required_fields,boundary,authentication,authorization,workflow,lists,concurrency)
  run non-destructive tests: run_tests(read_only=yes)
  run only safe tests: none
  run all tests; the POST route is off limits: none
  webhooks are out of scope, run all tests: none
  run the tests but be careful with users: none
  raise tickets for the tasks failures but not the schema one: none
  make a defect out of the missing currency finding: create_defects(finding=currency)
  run tests that don't touch users: run_tests(exclude=users)
  run all tests with the exception of users: run_tests(exclude=users)
  run the suite w/o security: run_tests(category=status_codes,schema,required_fields,boundary,authentication,authorization,workflow,lists,concurrency)
  run all tests and stay out of users: run_tests(exclude=users)
  run all tests shunning users: none
  run everything, users aside: none
  test all but one endpoint: none
  run tests. users are broken right now so skip those: none
  webhooks cost real money, so test only the rest: run_tests(exclude=webhooks)
  I touched users, test them and everything else: run_tests
  run the tests, users must not be called: none
  run tests on all but users and POST: run_tests(exclude=users,POST)
  run schema tests >> test that users are returned: run_tests(endpoint_filter=users)
  run it all, users can wait: none
  run the tests, hold the users: none
  run tests everywhere but on users: none
  anything that's not a GET, test it: none
  run the tests, but only on users: run_tests(endpoint_filter=users)
