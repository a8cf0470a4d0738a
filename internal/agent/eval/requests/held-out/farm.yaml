# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /animals animals listAnimals
  - POST /animals animals registerAnimal
  - GET /animals/{id} animals getAnimal
  - PUT /animals/{id} animals updateAnimal
  - DELETE /animals/{id} animals deleteAnimal
  - GET /paddocks paddocks listPaddocks
  - POST /paddocks paddocks createPaddock
  - GET /paddocks/{id} paddocks getPaddock
  - DELETE /paddocks/{id} paddocks deletePaddock
  - GET /harvests harvests listHarvests
  - POST /harvests harvests recordHarvest
  - PATCH /harvests/{id} harvests correctHarvest
  - GET /tractors tractors listTractors
  - GET /tractors/{id} tractors getTractor
  - PUT /tractors/{id} tractors updateTractor
  - GET /vaccinations vaccinations listVaccinations
  - POST /vaccinations vaccinations recordVaccination
scenarios: [spring lambing, overfull paddock, missed booster]
requests:
  whole:
    "run tests": "run_tests"
    "I need a complete regression run now": "run_tests"
    "go on then, test every endpoint": "run_tests"
    "can u run the full suite": "run_tests"
  scoped:
    "test the tractor API": "run_tests(endpoint_filter=tractors)"
    "run whatever tests you have for harvests": "run_tests(endpoint_filter=harvests)"
    "Please test animals, paddocks and vaccinations.": "run_tests(endpoint_filter=animals,paddocks,vaccinations)"
    "run tests on PATCH /harvests/{id}": "run_tests(endpoint_filter=PATCH /harvests/{id})"
    "test the endpoint that registers a new animal": "run_tests(endpoint_filter=POST /animals)"
    "test getTractor and nothing more": "run_tests(endpoint_filter=getTractor)"
    "run the PUT and PATCH endpoints": "run_tests(endpoint_filter=PUT,PATCH)"
    "tset paddocks": "run_tests(endpoint_filter=paddocks)"
    "vaccinations was giving 500s earlier, can you run its tests?": "run_tests(endpoint_filter=vaccinations)"
    "limit the run to GET requests on animals": "run_tests(endpoint_filter=GET animals)"
    "give /paddocks/{id} a test": "run_tests(endpoint_filter=/paddocks/{id})"
  categories:
    "send garbage to harvests and see if it copes": "run_tests(category=negative, endpoint_filter=harvests)"
    "run required fields tests for vaccinations": "run_tests(category=required_fields, endpoint_filter=vaccinations)"
    "run boundry tests": "run_tests(category=boundary)"
    "make sure tractors rejects requests with no credentials": "run_tests(category=authentication, endpoint_filter=tractors)"
    "check that users can't get at each other's data": "run_tests(category=authorization)"
    "workflow tests on paddocks": "run_tests(category=workflow, endpoint_filter=paddocks)"
    "check filtering and paging on GET /animals": "run_tests(category=lists, endpoint_filter=GET /animals)"
    "test simultaneous updates on tractors for races": "run_tests(category=concurrency, endpoint_filter=tractors)"
    "run security and negative tests on animals": "run_tests(category=security,negative, endpoint_filter=animals)"
    "validate the response schemas for harvests and tractors": "run_tests(category=schema, endpoint_filter=harvests,tractors)"
  exclusions:
    "everything except the deletes, go": "run_tests(exclude=DELETE)"
    "run the lot but don't touch animals": "run_tests(exclude=animals)"
    "test the API, but nothing may be created, modified or removed": "run_tests(read_only=yes)"
    "schema tests, read only please": "run_tests(category=schema, read_only=yes)"
    "test harvests with every category but security": "run_tests(category=-security, endpoint_filter=harvests)"
    "test paddocks w/o POST": "run_tests(endpoint_filter=paddocks, exclude=POST)"
    "leave out tractors and harvests and run the remaining tests": "run_tests(exclude=tractors,harvests)"
    "run all tests other than DELETE /animals/{id}": "run_tests(exclude=DELETE /animals/{id})"
    "run the boundary tests, not on vaccinations though": "run_tests(category=boundary, exclude=vaccinations)"
  missing:
    "test irrigation": "run_tests(endpoint_filter=irrigation)"
    "run schema checks on the weather endpoint": "run_tests(category=schema, endpoint_filter=weather)"
    "run all tests, excluding suppliers": "run_tests(exclude=suppliers)"
    "please run POST /barns": "run_tests(endpoint_filter=POST /barns)"
  followups:
    "run security tests on tractors >> same thing for paddocks": "run_tests(category=security, endpoint_filter=paddocks)"
    "test animals read-only >> same for harvests": "run_tests(endpoint_filter=harvests, read_only=yes)"
    "run negative tests on vaccinations >> and the boundary ones too": "run_tests(category=boundary, endpoint_filter=vaccinations)"
    "run everything except DELETE >> one more time": "run_tests(exclude=DELETE)"
    "run all tests >> did anything break in tractors?": "get_results(endpoint_filter=tractors)"
    "why did finding 2 fail? >> make a ticket for that one": "create_defects(finding=this)"
  several:
    "run negative tests on paddocks and log the bugs": "run_tests(category=negative, endpoint_filter=paddocks); create_defects"
    "explain finding 4 and then file finding 4": "explain_failure(finding=4); create_defects(finding=4)"
  endpoints:
    "show endpoints": "list_apis"
    "what routes does it have for tractors": "list_apis(endpoint_filter=tractors)"
    "list the GET endpoints": "list_apis(endpoint_filter=GET)"
    "before we test anything, show me what the API exposes": "list_apis"
    "lsit the harvest endpoints": "list_apis(endpoint_filter=harvests)"
  results:
    "what was the outcome of the last run?": "get_results"
    "have the animal tests passed?": "get_results(endpoint_filter=animals)"
    "any failures?": "get_results"
    "paddocks results": "get_results(endpoint_filter=paddocks)"
    "remind me what the findings were": "get_results"
    "was POST /vaccinations ok in that run?": "get_results(endpoint_filter=POST /vaccinations)"
  defects:
    "create the defects": "create_defects"
    "write up #5 as a bug": "create_defects(finding=5)"
    "file findings 1 to 3": "create_defects(finding=1,2,3)"
    "open a defect for this failure": "create_defects(finding=this)"
    "1 is a false alarm, file the other four": "create_defects(finding=2,3,4,5)"
    "only file the critical ones": "create_defects(finding=critical)"
    "log a bug about the negative weight finding": "create_defects(finding=*)"
    "can you raise defects for the second and fourth?": "create_defects(finding=2,4)"
  filed:
    "show existing defects": "list_defects"
    "what bugs did we log?": "list_defects"
    "don't file new ones, I just want to see the defects we have": "list_defects"
  trends:
    "is the pass rate going up or down?": "get_failure_trends"
    "top recurring failures over the past month": "get_failure_trends"
    "any flakey tests": "get_failure_trends"
    "compare this run with the earlier ones": "get_failure_trends"
  explain:
    "what went wrong with this one?": "explain_failure"
    "details on finding 4 please": "explain_failure(finding=4)"
    "explian the first failure": "explain_failure(finding=1)"
    "why is the birth date one failing?": "explain_failure(finding=*)"
    "help me understand the last one": "explain_failure(finding=last)"
  scenarios:
    "draft a test for the rule that a paddock with animals in it can't be deleted": "draft_scenario(rule=*)"
    "I want a new scenario checking that a harvest can't be dated in the future": "draft_scenario(rule=*)"
    "run spring lambing": "run_scenario(name=spring lambing)"
    "try the overfull paddock scenario now": "run_scenario(name=overfull paddock)"
    "please run the missed booster one": "run_scenario(name=missed booster)"
    "do we have any saved scenarios?": "list_scenarios"
    "show me the scenarios without running them": "list_scenarios"
  nothing:
    "am I able to pick which endpoints get tested?": "none"
    "plan a test run for harvests but don't execute it": "none"
    "no more tests today": "none"
    "once the migration is done we should test animals, but not now": "none"
    "what does read-only mode do?": "none"
    "how would I write a scenario?": "none"
    "finding 3 isn't a bug, don't file it": "none"
    "measure how many requests per second tractors can take": "none"
    "point it at a different server": "none"
    "run the winter feeding scenario": "none"
    "cheers, nice work": "none"
    "are the concurrency tests safe on a shared database?": "none"
    "suppose I filed all five, who would see them?": "none"
    "I didn't ask you to run the tests": "none"
    "list the tractor endpoints >> no, don't test them": "none"
    "what can you do?": "none"
