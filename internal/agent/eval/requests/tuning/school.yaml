# Model-labelled requests that the router learns from.
endpoints:
  - GET /api/courses course listCourses
  - POST /api/courses course createCourse
  - GET /api/courses/{id}/assignments assignment listAssignments
  - POST /api/courses/{id}/enrollments enrollment enroll
  - DELETE /api/enrollments/{id} enrollment withdraw
  - GET /api/students student listStudents
  - PATCH /api/students/{id} student updateStudent
  - GET /api/students/{id}/grades grade listGrades
  - GET /api/teachers teacher listTeachers
  - POST /api/announcements announcement announce
  - GET /api/calendar-events calendar listEvents
  - GET /api/quizzes quiz listQuizzes
scenarios: [full course refuses enrollment, grade appeal]
requests:
  runs:
    Please run every test against the API: run_tests
    can we do a complete test of everything?: run_tests
    I've finished the refactor. Run the suite.: run_tests
    go ahead and check every endpoint: run_tests
    I want the full set of tests executed: run_tests
    start a run with all the checks: run_tests
    right, test the API then: run_tests
    could you fire off all the tests when you have a second?: run_tests
    test the student endpoints: run_tests(endpoint_filter=students)
    Run the tests that apply to courses: run_tests(endpoint_filter=courses)
    would you check the grades API for me?: run_tests(endpoint_filter=grades)
    the quiz service was updated, test it please: run_tests(endpoint_filter=quizzes)
    run tests on PATCH /api/students/{id}: run_tests(endpoint_filter=PATCH /api/students/{id})
    let's test calendar events: run_tests(endpoint_filter=calendar-events)
    only the teacher tests, please: run_tests(endpoint_filter=teachers)
    run the tests for assignments and quizzes: run_tests(endpoint_filter=assignments,quizzes)
    Run negative tests on the enrollment endpoints: run_tests(category=negative, endpoint_filter=enrollments)
    give the courses API some invalid payloads: run_tests(category=negative, endpoint_filter=courses)
    check boundary values for grades: run_tests(category=boundary, endpoint_filter=grades)
    run a schema check on students: run_tests(category=schema, endpoint_filter=students)
    verify that announcements insists on its required fields: run_tests(category=required_fields, endpoint_filter=announcements)
    can you run the auth tests?: run_tests(category=authentication)
    test authorization for the grade endpoints: run_tests(category=authorization, endpoint_filter=grades)
    time for the security tests: run_tests(category=security)
    check that every endpoint answers with a documented status code: run_tests(category=status_codes)
    do the end-to-end workflow tests for courses: run_tests(category=workflow, endpoint_filter=courses)
    test everything, leaving out announcements: run_tests(exclude=announcements)
  reading:
    Which endpoints do you know about?: list_apis
    show me the full list of APIs: list_apis
    what operations can be tested?: list_apis
    can you tell me what routes there are: list_apis
    what endpoints do we have for students?: list_apis(endpoint_filter=students)
    list the quiz routes: list_apis(endpoint_filter=quizzes)
    which ones are POST endpoints?: list_apis(endpoint_filter=POST)
    What did the last run show?: get_results
    give me the most recent results: get_results
    were there any failing tests?: get_results
    how did that run end up?: get_results
    show me which checks passed: get_results
    I'd like a summary of the findings: get_results
    did anything break?: get_results
    Which APIs fail most?: get_failure_trends
    what are the most frequent failures across our runs?: get_failure_trends
    show me how the failure count has changed: get_failure_trends
    do we have flaky endpoints?: get_failure_trends
    which endpoint is always causing problems: get_failure_trends
    Why did the enrollment test fail?: explain_failure(finding=enrollments)
    please explain the second finding: explain_failure(finding=2)
    what's the reason behind this failure?: explain_failure
    I need more information on the first failure: explain_failure(finding=1)
    what does failure 3 mean: explain_failure(finding=3)
  defects:
    Create defects for everything that failed: create_defects
    file those as bugs please: create_defects
    can you raise a defect for every failing check?: create_defects
    make tickets out of the findings: create_defects
    let's log the issues from that run: create_defects
    open bug reports for the failures: create_defects
  scenarios:
    draft a scenario to check that a student cannot enroll twice in one course: draft_scenario(rule=a student cannot enroll twice in one course)
    "write a test for this rule: a grade must be between 0 and 100": draft_scenario(rule=a grade must be between 0 and 100)
    run the grade appeal scenario: run_scenario(name=grade appeal)
    could you execute the full course scenario?: run_scenario(name=full course refuses enrollment)
  typos:
    run all teh test: run_tests
    tets the studnet endpoints: run_tests(endpoint_filter=students)
    run negatvie tests for coruses: run_tests(category=negative, endpoint_filter=courses)
    run shcema tets on teachrs: run_tests(category=schema, endpoint_filter=teachers)
    plase run secuity checks: run_tests(category=security)
    list all the endpoinst: list_apis
    shoe me the resuts: get_results
    create defets for the falied tests: create_defects
    wich apis fail teh most: get_failure_trends
    exlpain the first failue: explain_failure(finding=1)
  two steps:
    run the course tests and file defects for the failures: run_tests(endpoint_filter=courses); create_defects
    Could you test everything and then open tickets for what breaks?: run_tests; create_defects
    run the boundary tests, then tell me what fails most often: run_tests(category=boundary); get_failure_trends
    list the grade endpoints and run schema tests on them: list_apis(endpoint_filter=grades); run_tests(category=schema, endpoint_filter=grades)
    test students and explain whatever fails: run_tests(endpoint_filter=students); explain_failure
    show me the failures and log them as defects: get_results; create_defects
  follow-ups:
    test the quizzes >> run those again please: run_tests(endpoint_filter=quizzes)
    run negative tests on courses >> now the same for students: run_tests(category=negative, endpoint_filter=students)
    run negative tests on courses >> ok, and the security tests: run_tests(category=security, endpoint_filter=courses)
    run all tests >> rerun just the teacher ones: run_tests(endpoint_filter=teachers)
    run all tests >> what caused the second one?: explain_failure(finding=2)
    run all tests >> file bugs for all of them: create_defects
    run all tests >> and what was the result?: get_results
    which endpoints are there for teachers? >> great, test them: run_tests(endpoint_filter=teachers)
  negations:
    Don't start any tests just yet: none
    I don't need you to run anything: none
    no, please do not test the grades: none
    don't raise any tickets: none
    let's not do the security tests: none
    hold on, I haven't set the token yet: none
    no tests, just show me the student endpoints: list_apis(endpoint_filter=students)
    tell me the last results and don't run anything new: get_results
    run the tests this evening: none
  questions:
    How do I run tests for a single endpoint?: none
    what are boundary tests for?: none
    would it hurt to run all the tests?: none
    do you think I should test the courses?: none
    can tests be run against staging?: none
    what happens to the data that tests create?: none
  off-topic:
    what's the tallest building in the world?: none
    hey: none
    how do you make pancakes: none
    I have to run, see you: none
    check whether it will snow tomorrow: none
    say something nice: none
    thanks for the help: none
    enroll me in a course: none
