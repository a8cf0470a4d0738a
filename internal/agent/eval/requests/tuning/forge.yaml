# Model-labelled requests that the router learns from.
endpoints:
  - GET /repos/{repo}/issues issue listIssues
  - POST /repos/{repo}/issues issue createIssue
  - GET /repos/{repo}/issues/{n}/comments issue listComments
  - GET /repos/{repo} repository getRepo
  - GET /repos/{repo}/pulls repository listPullRequests
  - GET /repos/{repo}/statuses repository listStatuses
  - POST /repos/{repo}/hooks/{id}/tests repository testHook
  - GET /repos/{repo}/actions/runs repository listRuns
  - GET /repos/{repo}/actions/workflows repository listWorkflows
  - GET /repos/{repo}/releases repository listReleases
  - GET /orgs organization listOrgs
  - GET /users/search user searchUsers
  - GET /user/tokens user listTokens
  - GET /reports admin listReports
  - GET /routes admin listRoutes
  - GET /tickets support listTickets
  - GET /notifications/new notification checkNew
requests:
  names:
    run all tests: run_tests
    run the tests again: run_tests
    run tests for issues: run_tests(endpoint_filter=issues)
    test the issue endpoints: run_tests(endpoint_filter=issues)
    test issues: run_tests(endpoint_filter=issues)
    run the issue tests: run_tests(endpoint_filter=issues)
    run schema tests on issue comments: run_tests(category=schema, endpoint_filter=comments)
    test the repos for issues: run_tests(endpoint_filter=repos)
    create issues for the failures: create_defects
    create tickets for the failed tests: create_defects
    were there any issues in the last run?: get_results
    list the issue endpoints: list_apis(endpoint_filter=issues)
    list endpoints for issues: list_apis(endpoint_filter=issues)
    test the reports: run_tests(endpoint_filter=reports)
    show me the report: get_results
    what's the status of the last run?: get_results
    test the status endpoints: run_tests(endpoint_filter=statuses)
    run status code checks on releases: run_tests(category=status_codes, endpoint_filter=releases)
    run workflow tests: run_tests(category=workflow)
    test the workflow endpoints: run_tests(endpoint_filter=workflows)
    run workflow tests for organisations: run_tests(category=workflow, endpoint_filter=organization)
    test pull requests: run_tests(endpoint_filter=pulls)
    test repositories: run_tests(endpoint_filter=repository)
    test the user search: run_tests(endpoint_filter=search)
    run tests for routes: run_tests(endpoint_filter=routes)
    list all routes: list_apis
    run negative tests on tickets and file bugs: run_tests(category=negative, endpoint_filter=tickets); create_defects
    test the ticket API: run_tests(endpoint_filter=tickets)
    test users, orgs and issues: run_tests(endpoint_filter=users,orgs,issues)
    start a new test run: run_tests
    test the tokens endpoint: run_tests(endpoint_filter=tokens)
    "run all tests with token [masked]": run_tests
    show trends across runs: get_failure_trends
    why did the issues endpoint fail?: explain_failure(finding=issues)
    test users >> same for issues: run_tests(endpoint_filter=issues)
