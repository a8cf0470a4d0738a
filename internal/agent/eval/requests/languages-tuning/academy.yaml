# Model-labelled requests that the router learns from.
endpoints:
  - GET /students students listStudents
  - POST /students students createStudent
  - GET /students/{id} students getStudent
  - DELETE /students/{id} students deleteStudent
  - GET /teachers teachers listTeachers
  - POST /teachers teachers createTeacher
  - GET /courses courses listCourses
  - POST /courses courses createCourse
  - PUT /courses/{id} courses updateCourse
  - DELETE /courses/{id} courses deleteCourse
  - GET /grades grades listGrades
  - POST /grades grades createGrade
  - GET /books books listBooks
  - GET /books/{id} books getBook
scenarios: [full course, term start]
requests:
  german:
    "einmal die komplette API durchtesten bitte": "run_tests"
    "Starte die Tests für die Schüler": "run_tests(endpoint_filter=students)"
    "nur die Noten testen": "run_tests(endpoint_filter=grades)"
    "Prüfe die Pflichtfelder bei den Kursen": "run_tests(category=required_fields, endpoint_filter=courses)"
    "Teste Paginierung und Sortierung der Bücher": "run_tests(category=lists, endpoint_filter=books)"
    "Führe alles aus, aber lass die Lehrer weg": "run_tests(exclude=teachers)"
    "Alle Tests ohne die Sicherheitstests laufen lassen": "run_tests(category=-security)"
    "Mach einen Testlauf ohne Schreibzugriffe": "run_tests(read_only=yes)"
    "teste bitte die Mensa": "run_tests(endpoint_filter=Mensa)"
    "Teste die Kurse und leg danach Bugs an": "run_tests(endpoint_filter=courses); create_defects"
    "Liste alle Routen auf": "list_apis"
    "Was für Endpunkte haben wir für Lehrer?": "list_apis(endpoint_filter=teachers)"
    "zeig die Ergebnisse": "get_results"
    "Wie haben die Bücher im letzten Lauf abgeschnitten?": "get_results(endpoint_filter=books)"
    "Mach dafür bitte ein Ticket auf": "create_defects(finding=this)"
    "Melde alle Befunde außer Nummer 5 als Fehler": "create_defects(finding=1,2,3,4)"
    "Zeig mir die bereits angelegten Defects": "list_defects"
    "Gibt es instabile Tests?": "get_failure_trends"
    "Warum ist der erste fehlgeschlagen?": "explain_failure(finding=1)"
    "Entwirf ein Szenario: Noten darf nur der Lehrer des Kurses eintragen": "draft_scenario(rule=*)"
    "führ mal term start aus": "run_scenario(name=term start)"
    "Liste meine Szenarien auf": "list_scenarios"
    "Leg dafür kein Ticket an": "none"
    "Kann man eigentlich auch einzelne Endpunkte testen?": "none"
    "Mach einen Lasttest mit 1000 Nutzern": "none"
  spanish:
    "lanza la batería completa de tests, por favor": "run_tests"
    "Quiero probar los alumnos ahora": "run_tests(endpoint_filter=students)"
    "testea solo los libros": "run_tests(endpoint_filter=books)"
    "Valida el esquema de las respuestas de profesores": "run_tests(category=schema, endpoint_filter=teachers)"
    "haz pruebas de seguridad a las calificaciones": "run_tests(category=security, endpoint_filter=grades)"
    "Ejecuta todo excepto los DELETE": "run_tests(exclude=DELETE)"
    "corre todas las pruebas salvo las de profesores": "run_tests(exclude=teachers)"
    "Prueba los cursos sin modificar ningún dato": "run_tests(endpoint_filter=courses, read_only=yes)"
    "prueba el endpoint que crea un curso": "run_tests(endpoint_filter=POST /courses)"
    "prueba los profesores >> otra vez": "run_tests(endpoint_filter=teachers)"
    "enséñame todos los endpoints": "list_apis"
    "que rutas hay para los libros?": "list_apis(endpoint_filter=books)"
    "¿Qué ha fallado?": "get_results"
    "como salieron las pruebas de estudiantes": "get_results(endpoint_filter=students)"
    "Registra todos los fallos como defectos": "create_defects"
    "reporta un bug para el último hallazgo": "create_defects(finding=last)"
    "muestra los bugs que ya reportamos": "list_defects"
    "¿Qué pruebas fallan con más frecuencia?": "get_failure_trends"
    "Explícame este fallo": "explain_failure"
    "Escribe una prueba para la regla de que un alumno no puede matricularse dos veces en el mismo curso": "draft_scenario(rule=*)"
    "corre el escenario full course": "run_scenario(name=full course)"
    "¿Qué escenarios tengo?": "list_scenarios"
    "no ejecutes nada, solo estoy mirando": "none"
    "La semana que viene probaremos los cursos": "none"
    "¿Cómo se excluye un endpoint de las pruebas?": "none"
