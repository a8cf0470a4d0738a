# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /movies movies listMovies
  - POST /movies movies addMovie
  - GET /movies/{id} movies getMovie
  - PUT /movies/{id} movies updateMovie
  - DELETE /movies/{id} movies removeMovie
  - GET /screenings screenings listScreenings
  - POST /screenings screenings scheduleScreening
  - GET /screenings/{id} screenings getScreening
  - DELETE /screenings/{id} screenings deleteScreening
  - GET /bookings bookings listBookings
  - POST /bookings bookings createBooking
  - GET /bookings/{id} bookings getBooking
  - PATCH /bookings/{id} bookings changeBooking
  - DELETE /bookings/{id} bookings cancelBooking
  - GET /halls halls listHalls
  - GET /halls/{id} halls getHall
  - GET /members members listMembers
  - POST /members members registerMember
  - GET /members/{id} members getMember
scenarios: [sold out show, late cancellation, smoke]
requests:
  whole:
    "kick off a full test run": "run_tests"
    "test it all": "run_tests"
    "Hi! I'd like to run every test you have.": "run_tests"
    "staging is back up, start the tests": "run_tests"
  scoped:
    "run the bookings tests": "run_tests(endpoint_filter=bookings)"
    "would you mind testing halls?": "run_tests(endpoint_filter=halls)"
    "let's test movies + screenings": "run_tests(endpoint_filter=movies,screenings)"
    "test just GET /movies/{id}": "run_tests(endpoint_filter=GET /movies/{id})"
    "test the call that cancels a booking": "run_tests(endpoint_filter=DELETE /bookings/{id})"
    "run scheduleScreening": "run_tests(endpoint_filter=scheduleScreening)"
    "exercise all the POST endpoints": "run_tests(endpoint_filter=POST)"
    "test screeenings": "run_tests(endpoint_filter=screenings)"
    "the members fix is merged. Retest members.": "run_tests(endpoint_filter=members)"
    "I only care about bookings right now, run those": "run_tests(endpoint_filter=bookings)"
    "run tests against the endpoint for adding a movie": "run_tests(endpoint_filter=POST /movies)"
  categories:
    "throw some invalid input at bookings": "run_tests(category=negative, endpoint_filter=bookings)"
    "schema validation on halls please": "run_tests(category=schema, endpoint_filter=halls)"
    "check that expired or bad tokens get rejected": "run_tests(category=authentication)"
    "run the permissions tests for members": "run_tests(category=authorization, endpoint_filter=members)"
    "try leaving out mandatory fields on POST /bookings": "run_tests(category=required_fields, endpoint_filter=POST /bookings)"
    "test min and max values on screenings": "run_tests(category=boundary, endpoint_filter=screenings)"
    "run concurency tests on bookings": "run_tests(category=concurrency, endpoint_filter=bookings)"
    "check movies for SQL injection": "run_tests(category=security, endpoint_filter=movies)"
    "run the pagination tests": "run_tests(category=lists)"
    "run status code and schema tests": "run_tests(category=status_codes,schema)"
  exclusions:
    "run all of it apart from members": "run_tests(exclude=members)"
    "test screenings but no DELETE calls": "run_tests(endpoint_filter=screenings, exclude=DELETE)"
    "do a run that doesn't write anything": "run_tests(read_only=yes)"
    "readonly tests on movies": "run_tests(endpoint_filter=movies, read_only=yes)"
    "skip concurrency, run the rest": "run_tests(category=-concurrency)"
    "run the suite without bookings or members": "run_tests(exclude=bookings,members)"
    "negative tests everywhere except halls": "run_tests(category=negative, exclude=halls)"
    "test bookings, leaving out cancelBooking": "run_tests(endpoint_filter=bookings, exclude=cancelBooking)"
    "halls is broken so ignore it and test everything else": "run_tests(exclude=halls)"
  missing:
    "test the snacks endpoints": "run_tests(endpoint_filter=snacks)"
    "run security tests on login": "run_tests(category=security, endpoint_filter=login)"
    "run it all but skip payments": "run_tests(exclude=payments)"
    "can you test /reviews for me": "run_tests(endpoint_filter=/reviews)"
  followups:
    "run negative tests on movies >> do the same for members": "run_tests(category=negative, endpoint_filter=members)"
    "run schema tests on bookings >> run that again": "run_tests(category=schema, endpoint_filter=bookings)"
    "test movies >> again, but without DELETE": "run_tests(endpoint_filter=movies, exclude=DELETE)"
    "list the hall endpoints >> test those": "run_tests(endpoint_filter=halls)"
    "did movies pass? >> and screenings?": "get_results(endpoint_filter=screenings)"
    "explain finding 1 >> what about 4?": "explain_failure(finding=4)"
  several:
    "run everything and raise bugs for the failures": "run_tests; create_defects"
    "file finding 2, then show me all filed defects": "create_defects(finding=2); list_defects"
  endpoints:
    "list the APIs": "list_apis"
    "what booking endpoints exist?": "list_apis(endpoint_filter=bookings)"
    "show all POST routes": "list_apis(endpoint_filter=POST)"
    "which operations are in the spec I loaded": "list_apis"
    "are there any endpoints for members?": "list_apis(endpoint_filter=members)"
  results:
    "results please": "get_results"
    "is everything green?": "get_results"
    "how did the screenings tests do?": "get_results(endpoint_filter=screenings)"
    "show failures for bookings": "get_results(endpoint_filter=bookings)"
    "did the DELETE tests pass": "get_results(endpoint_filter=DELETE)"
    "summarise the run we just did": "get_results"
  defects:
    "turn the findings into defects": "create_defects"
    "file the first one": "create_defects(finding=1)"
    "defects for 1, 3 and 4 please": "create_defects(finding=1,3,4)"
    "that's a real bug, file it": "create_defects(finding=this)"
    "report the last finding as a bug": "create_defects(finding=last)"
    "file 2 but not 3": "create_defects(finding=2)"
    "raise a defect for the duplicate seat problem": "create_defects(finding=*)"
    "creat defects for the screenings findings": "create_defects(finding=screenings)"
  filed:
    "show me the defect list": "list_defects"
    "which bugs have been reported already": "list_defects"
    "how many defects are on file?": "list_defects"
  trends:
    "show failure trends": "get_failure_trends"
    "which endpoint fails most often?": "get_failure_trends"
    "what got fixed since yesterday's run": "get_failure_trends"
    "do any tests pass sometimes and fail other times?": "get_failure_trends"
  explain:
    "explain this failure in plain English": "explain_failure"
    "walk me through the third finding": "explain_failure(finding=3)"
    "why did number 1 fail": "explain_failure(finding=1)"
    "explain the one about the time zone": "explain_failure(finding=*)"
    "what does finding 2 mean? don't file it yet": "explain_failure(finding=2)"
  scenarios:
    "create a scenario where booking a screening that has already started is refused": "draft_scenario(rule=*)"
    "Our rule is max 8 seats per booking. Write a test for that.": "draft_scenario(rule=*)"
    "run the smoke scenario": "run_scenario(name=smoke)"
    "rerun sold out show": "run_scenario(name=sold out show)"
    "start scenario \"late cancellation\"": "run_scenario(name=late cancellation)"
    "show my saved scenarios": "list_scenarios"
    "which scenarios can I run?": "list_scenarios"
  nothing:
    "do you support running only one category?": "none"
    "dry run only: describe the plan, send no requests": "none"
    "please don't test bookings": "none"
    "I might run the security tests later": "none"
    "how long does a full run usually take?": "none"
    "how does filing defects work?": "none"
    "hold off on filing 1 and 2": "none"
    "stress test the API for ten minutes": "none"
    "fix the bug in the bookings service": "none"
    "run the student discount scenario": "none"
    "good morning": "none"
    "what's the difference between authentication and authorization tests?": "none"
    "if I test movies, will it delete my data?": "none"
    "never run DELETE on this server": "none"
    "what failed? >> ok, leave it for now": "none"
    "any good films on this weekend?": "none"
