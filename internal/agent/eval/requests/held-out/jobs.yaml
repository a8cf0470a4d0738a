# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /jobs jobs listJobs
  - POST /jobs jobs postJob
  - GET /jobs/{id} jobs getJob
  - PUT /jobs/{id} jobs editJob
  - DELETE /jobs/{id} jobs deleteJob
  - GET /companies companies listCompanies
  - POST /companies companies createCompany
  - GET /companies/{id} companies getCompany
  - PATCH /companies/{id} companies updateCompany
  - GET /candidates candidates listCandidates
  - POST /candidates candidates createCandidate
  - GET /candidates/{id} candidates getCandidate
  - DELETE /candidates/{id} candidates deleteCandidate
  - GET /applications applications listApplications
  - POST /applications applications submitApplication
  - GET /applications/{id} applications getApplication
  - DELETE /applications/{id} applications withdrawApplication
  - GET /interviews interviews listInterviews
  - POST /interviews interviews bookInterview
  - PATCH /interviews/{id} interviews rescheduleInterview
scenarios: [duplicate application, hiring flow, closed posting]
requests:
  whole:
    "Run all the tests now, please.": "run_tests"
    "time for a full pass, fire away": "run_tests"
    "let's see what breaks, test the whole thing": "run_tests"
    "exectue the test suite": "run_tests"
  scoped:
    "run tests for jobs": "run_tests(endpoint_filter=jobs)"
    "could you test the company endpoints?": "run_tests(endpoint_filter=companies)"
    "test both candidates and interviews": "run_tests(endpoint_filter=candidates,interviews)"
    "test one endpoint: POST /applications": "run_tests(endpoint_filter=POST /applications)"
    "test the route for rescheduling an interview": "run_tests(endpoint_filter=PATCH /interviews/{id})"
    "run the withdrawApplication tests": "run_tests(endpoint_filter=withdrawApplication)"
    "run only the DELETE endpoints": "run_tests(endpoint_filter=DELETE)"
    "run aplications tests": "run_tests(endpoint_filter=applications)"
    "jobs looked fine, so now test interviews": "run_tests(endpoint_filter=interviews)"
    "test get /candidates/{id}": "run_tests(endpoint_filter=GET /candidates/{id})"
    "I need the POST on companies tested before standup": "run_tests(endpoint_filter=POST companies)"
  categories:
    "hit POST /jobs with malformed payloads": "run_tests(category=negative, endpoint_filter=POST /jobs)"
    "run authentication tests": "run_tests(category=authentication)"
    "authorization checks on applications please": "run_tests(category=authorization, endpoint_filter=applications)"
    "check companies returns the right HTTP status codes": "run_tests(category=status_codes, endpoint_filter=companies)"
    "test the length limits and boundary values for candidates": "run_tests(category=boundary, endpoint_filter=candidates)"
    "test that missing required fields are rejected": "run_tests(category=required_fields)"
    "run the create, read, update, delete flow for jobs": "run_tests(category=workflow, endpoint_filter=jobs)"
    "test sorting and pagination for jobs and companies": "run_tests(category=lists, endpoint_filter=jobs,companies)"
    "try injection attacks on candidates": "run_tests(category=security, endpoint_filter=candidates)"
    "run schema plus concurrency on interviews": "run_tests(category=schema,concurrency, endpoint_filter=interviews)"
  exclusions:
    "test all endpoints besides candidates": "run_tests(exclude=candidates)"
    "run the jobs tests, and make sure nothing gets deleted": "run_tests(endpoint_filter=jobs, exclude=DELETE)"
    "read-only run please": "run_tests(read_only=yes)"
    "test companies, no writes": "run_tests(endpoint_filter=companies, read_only=yes)"
    "run everything, but no workflow tests": "run_tests(category=-workflow)"
    "interviews sends out emails, so run the suite without it": "run_tests(exclude=interviews)"
    "run negative tests and exclude PUT and PATCH": "run_tests(category=negative, exclude=PUT,PATCH)"
    "run evrything exept applications": "run_tests(exclude=applications)"
    "test candidates except for the endpoint that deletes one": "run_tests(endpoint_filter=candidates, exclude=DELETE /candidates/{id})"
  missing:
    "run the salaries tests": "run_tests(endpoint_filter=salaries)"
    "try bad input on the notifications endpoint": "run_tests(category=negative, endpoint_filter=notifications)"
    "test everything but billing": "run_tests(exclude=billing)"
    "run tests for uploadResume": "run_tests(endpoint_filter=uploadResume)"
  followups:
    "run authorization tests on candidates >> same again for companies": "run_tests(category=authorization, endpoint_filter=companies)"
    "test POST /interviews >> I pushed a fix, try again": "run_tests(endpoint_filter=POST /interviews)"
    "run boundary tests on jobs >> and the security ones": "run_tests(category=security, endpoint_filter=jobs)"
    "test applications >> do it again but read-only": "run_tests(endpoint_filter=applications, read_only=yes)"
    "show the job endpoints >> and for interviews?": "list_apis(endpoint_filter=interviews)"
    "file a defect for 1 >> and one for 5 as well": "create_defects(finding=5)"
  several:
    "test candidates, then create defects": "run_tests(endpoint_filter=candidates); create_defects"
    "show the latest results and the failure trends": "get_results; get_failure_trends"
  endpoints:
    "which endpoints can be tested?": "list_apis"
    "list everything under applications": "list_apis(endpoint_filter=applications)"
    "what PATCH operations do we have?": "list_apis(endpoint_filter=PATCH)"
    "print all the routes": "list_apis"
    "I'd like to see the candidate endpoints": "list_apis(endpoint_filter=candidates)"
  results:
    "did the tests pass?": "get_results"
    "did interviews fail?": "get_results(endpoint_filter=interviews)"
    "show me the reslts": "get_results"
    "what passed and what didn't for jobs and companies": "get_results(endpoint_filter=jobs,companies)"
    "give me the pass/fail count": "get_results"
    "how did GET /applications do last run": "get_results(endpoint_filter=GET /applications)"
  defects:
    "file bugs for every finding": "create_defects"
    "create a ticket for no. 3": "create_defects(finding=3)"
    "file 4 & 5": "create_defects(finding=4,5)"
    "please raise this as a defect": "create_defects(finding=this)"
    "log all but the first two as defects": "create_defects(finding=3,4,5)"
    "file defects for the medium severity ones": "create_defects(finding=medium)"
    "open a bug for the one that leaks a stack trace": "create_defects(finding=*)"
    "file only the companies findings": "create_defects(finding=companies)"
  filed:
    "list defects": "list_defects"
    "what's been filed already?": "list_defects"
    "pull up the bugs we raised": "list_defects"
  trends:
    "are things getting worse over time?": "get_failure_trends"
    "what usually fails?": "get_failure_trends"
    "which failures are new compared to earlier runs": "get_failure_trends"
    "show me the unstable tests across the last ten runs": "get_failure_trends"
  explain:
    "can you explain that failure?": "explain_failure"
    "break down finding 1 for me": "explain_failure(finding=1)"
    "why is 5 considered a failure?": "explain_failure(finding=5)"
    "explain the email format finding": "explain_failure(finding=*)"
    "what happened in the second finding": "explain_failure(finding=2)"
  scenarios:
    "write a scenario: an interview can't be booked for a withdrawn application": "draft_scenario(rule=*)"
    "only verified companies may post jobs, can you draft a test for this rule?": "draft_scenario(rule=*)"
    "run the hiring flow scenario": "run_scenario(name=hiring flow)"
    "run duplicate application": "run_scenario(name=duplicate application)"
    "kick off the closed posting scenaro": "run_scenario(name=closed posting)"
    "what are my scenarios called?": "list_scenarios"
    "saved scenarios?": "list_scenarios"
  nothing:
    "is there a way to skip some endpoints when testing?": "none"
    "I only want a preview of the test plan, no actual run": "none"
    "do NOT run the tests on candidates": "none"
    "next sprint we're going to run the authorization tests": "none"
    "how do you generate the tests?": "none"
    "what if I ran everything twice, would I get duplicate data?": "none"
    "let's not create any tickets yet": "none"
    "run a performance benchmark on jobs": "none"
    "change the base URL to https://qa.example.com": "none"
    "run the referral bonus scenario": "none"
    "ok got it": "none"
    "what do the security tests cover?": "none"
    "wait for my go-ahead before testing interviews": "none"
    "the docs say \"run all tests before release\", which seems excessive": "none"
    "explain finding 2 >> ah, that's expected, no defect needed": "none"
    "write me a cover letter": "none"
