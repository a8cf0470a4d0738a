# Model-labelled requests that the router learns from.
endpoints:
  - GET /books books listBooks
  - POST /books books createBook
  - GET /books/{id} books getBook
  - PUT /books/{id} books updateBook
  - DELETE /books/{id} books deleteBook
  - GET /authors authors listAuthors
  - POST /authors authors createAuthor
  - GET /authors/{id} authors getAuthor
  - GET /members members listMembers
  - POST /members members createMember
  - PATCH /members/{id} members updateMember
  - DELETE /members/{id} members deleteMember
  - GET /loans loans listLoans
  - POST /loans loans createLoan
  - GET /loans/{id} loans getLoan
  - GET /reservations reservations listReservations
  - POST /reservations reservations createReservation
  - DELETE /reservations/{id} reservations deleteReservation
  - GET /fines fines listFines
  - GET /fines/{id} fines getFine
  - GET /branches branches listBranches
scenarios: [late return, lost book, membership renewal, smoke]
requests:
  german:
    "Welche Endpunkte gibt es eigentlich für die Ausleihen?": "list_apis(endpoint_filter=loans)"
    "gib mir mal nen Überblick, was die API alles anbietet": "list_apis"
    "Teste bitte Bücher und Autoren durch": "run_tests(endpoint_filter=books,authors)"
    "prüf bei den Mitgliedern, ob fehlende Pflichtfelder abgelehnt werden": "run_tests(category=required_fields, endpoint_filter=members)"
    "Lass alles laufen, nur die Mahngebühren nicht": "run_tests(exclude=fines)"
    "Reservierungen testen, aber es darf nichts geschrieben oder verändert werden": "run_tests(endpoint_filter=reservations, read_only=yes)"
    "Nimm dir den Endpunkt vor, der ein neues Buch anlegt, und teste die Grenzwerte": "run_tests(category=boundary, endpoint_filter=POST /books)"
    "schick Anfragen ohne bzw. mit ungültigem Token an die Zweigstellen": "run_tests(category=authentication, endpoint_filter=branches)"
    "einmal komplett durchtesten, aber bitte nix löschen": "run_tests(exclude=DELETE)"
    "Teste die Lieferanten": "run_tests(endpoint_filter=Lieferanten)"
    "Schematests für Bücher ausführen >> dasselbe jetzt für die Mitglieder": "run_tests(category=schema, endpoint_filter=members)"
    "Ausleihen testen und für die Fehler gleich Tickets anlegen": "run_tests(endpoint_filter=loans); create_defects"
    "Sind die Autoren beim letzten Lauf durchgegangen?": "get_results(endpoint_filter=authors)"
    "alle Tests ausführen >> und, wie ist es ausgegangen?": "get_results"
    "Mach aus Befund 2 und 4 je ein Ticket": "create_defects(finding=2,4)"
    "erkläre Fehler 3 >> ok, den bitte als Bug melden": "create_defects(finding=this)"
    "Welche Bugs haben wir denn schon eingetragen?": "list_defects"
    "Gibt es Tests, die über die letzten Läufe mal grün und mal rot waren?": "get_failure_trends"
    "Den Fehler bei den Reservierungen versteh ich nicht, was ist da los?": "explain_failure(finding=reservations)"
    "Entwirf ein Szenario: Wer offene Gebühren hat, darf kein weiteres Buch ausleihen": "draft_scenario(rule=*)"
    "Spiel das Szenario mit der verspäteten Rückgabe durch": "run_scenario(name=late return)"
    "Der Entwurf lost book passt so, gib ihn frei": "accept_scenario(name=lost book)"
    "was für Szenarien sind gespeichert?": "list_scenarios"
    "Die Ausleihen testen wir erst morgen, heute bitte nichts mehr starten": "none"
    "Was würde passieren, wenn ich die Sicherheitstests auf die Mitglieder loslasse?": "none"
  spanish:
    "¿Qué rutas hay para los socios?": "list_apis(endpoint_filter=members)"
    "enséñame solo los endpoints DELETE": "list_apis(endpoint_filter=DELETE)"
    "Prueba los préstamos y las multas, porfa": "run_tests(endpoint_filter=loans,fines)"
    "mándale datos inválidos a autores a ver cómo responde": "run_tests(category=negative, endpoint_filter=authors)"
    "Lanza todas las pruebas menos las de sucursales": "run_tests(exclude=branches)"
    "comprueba que la paginación y el ordenamiento de libros funcionen": "run_tests(category=lists, endpoint_filter=books)"
    "Busca condiciones de carrera en el endpoint que crea una reserva": "run_tests(category=concurrency, endpoint_filter=POST /reservations)"
    "corre las pruebas sin escribir ni modificar ningún dato": "run_tests(read_only=yes)"
    "A los socios pásales todas las pruebas salvo las de seguridad": "run_tests(category=-security, endpoint_filter=members)"
    "prueba las facturas": "run_tests(endpoint_filter=facturas)"
    "ejecuta las pruebas de esquema de autores >> ahora lo mismo con las multas": "run_tests(category=schema, endpoint_filter=fines)"
    "¿Cómo salieron los préstamos en la última ejecución?": "get_results(endpoint_filter=loans)"
    "a ver, qué pasó y qué falló en la última corrida": "get_results"
    "Abre incidencias para todos los hallazgos menos el 3": "create_defects(finding=1,2,4,5)"
    "reporta solo los fallos de gravedad alta": "create_defects(finding=high)"
    "Sácame la lista de defectos que ya están registrados": "list_defects"
    "¿Vamos mejorando o empeorando respecto a las ejecuciones anteriores?": "get_failure_trends"
    "explícame el último hallazgo, que no lo entiendo": "explain_failure(finding=last)"
    "Explica el fallo 1 y luego muéstrame los defectos ya reportados": "explain_failure(finding=1); list_defects"
    "Redacta una prueba para esta regla: un libro reservado no se le puede prestar a otro socio": "draft_scenario(rule=*)"
    "ejecuta el escenario del libro perdido": "run_scenario(name=lost book)"
    "Doy por bueno el escenario de renovación de membresía, apruébalo": "accept_scenario(name=membership renewal)"
    "¿Cuáles son los escenarios que tengo guardados?": "list_scenarios"
    "hazle una prueba de carga a libros con 2000 usuarios": "none"
    "No abras ninguna incidencia todavía, primero lo hablo con el equipo": "none"
