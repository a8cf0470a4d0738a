# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /plays plays listPlays
  - POST /plays plays createPlay
  - GET /plays/{id} plays getPlay
  - DELETE /plays/{id} plays deletePlay
  - GET /performances performances listPerformances
  - POST /performances performances createPerformance
  - PATCH /performances/{id} performances updatePerformance
  - GET /tickets tickets listTickets
  - POST /tickets tickets createTicket
  - GET /tickets/{id} tickets getTicket
  - DELETE /tickets/{id} tickets deleteTicket
  - GET /seats seats listSeats
  - PUT /seats/{id} seats updateSeat
  - GET /actors actors listActors
  - POST /actors actors createActor
  - DELETE /actors/{id} actors deleteActor
  - GET /costumes costumes listCostumes
  - POST /costumes costumes createCostume
  - GET /rehearsals rehearsals listRehearsals
  - POST /rehearsals rehearsals createRehearsal
  - GET /payments payments listPayments
  - POST /payments payments createPayment
scenarios: [sold out show, student discount, late refund, opening night]
requests:
  german:
    "Teste bitte mal die Aufführungen durch": "run_tests(endpoint_filter=performances)"
    "schick ungültige Eingaben an die Eintrittskarten-Endpunkte": "run_tests(category=negative, endpoint_filter=tickets)"
    "Alles testen, nur die Zahlungen bleiben außen vor": "run_tests(exclude=payments)"
    "kannst du bei Schauspielern und Kostümen die Pflichtfelder prüfen?": "run_tests(category=required_fields, endpoint_filter=actors,costumes)"
    "Sitzplätze auf Race Conditions abklopfen": "run_tests(category=concurrency, endpoint_filter=seats)"
    "Prüf die Theaterstücke, aber nur lesend, es darf nichts verändert werden": "run_tests(endpoint_filter=plays, read_only=yes)"
    "teste den Endpunkt, mit dem man einen Schauspieler anlegt": "run_tests(endpoint_filter=POST /actors)"
    "Lass die Tests für die Parkplätze laufen": "run_tests(endpoint_filter=Parkplätze)"
    "run schema tests for plays >> und jetzt dasselbe für die Kostüme": "run_tests(category=schema, endpoint_filter=costumes)"
    "Zahlungen testen und danach für alle Fehler Bugs anlegen": "run_tests(endpoint_filter=payments); create_defects"
    "Welche Endpunkte gibt's für die Proben?": "list_apis(endpoint_filter=rehearsals)"
    "gib mir mal nen Überblick über alle Routen der API": "list_apis"
    "Sind die Sitzplätze beim letzten Lauf durchgekommen?": "get_results(endpoint_filter=seats)"
    "wie ist der Testlauf eben ausgegangen": "get_results"
    "Leg für Befund 2 und 4 jeweils einen Defect an": "create_defects(finding=2,4)"
    "melde nur die Fehler bei den Aufführungen als Bug": "create_defects(finding=performances)"
    "Welche Bugs haben wir denn schon gemeldet?": "list_defects"
    "Was ist in den letzten Wochen am häufigsten fehlgeschlagen?": "get_failure_trends"
    "den dritten Fehler versteh ich nicht, was ist da los?": "explain_failure(finding=3)"
    "Schreib ein Szenario dafür, dass ein Sitzplatz pro Vorstellung nur einmal verkauft werden darf": "draft_scenario(rule=*)"
    "Spiel das Szenario mit dem Studentenrabatt ab": "run_scenario(name=student discount)"
    "Der Entwurf late refund passt so, bitte freigeben": "accept_scenario(name=late refund)"
    "was für Szenarien sind gespeichert?": "list_scenarios"
    "Die Kostüme testen wir erst morgen, heute nichts mehr starten": "none"
    "Mach einen Lasttest mit 5000 Nutzern auf den Kartenverkauf": "none"
  spanish:
    "Pásale las pruebas a las obras, porfa": "run_tests(endpoint_filter=plays)"
    "revisa los valores límite de las butacas": "run_tests(category=boundary, endpoint_filter=seats)"
    "Pruébalo todo menos los ensayos": "run_tests(exclude=rehearsals)"
    "comprueba que los pagos rechacen las peticiones sin token": "run_tests(category=authentication, endpoint_filter=payments)"
    "Prueba los actores pero sin borrar nada": "run_tests(endpoint_filter=actors, exclude=DELETE)"
    "¿Puedes probar la paginación y el orden de las funciones del teatro?": "run_tests(category=lists, endpoint_filter=performances)"
    "lanza solo los GET de boletos": "run_tests(endpoint_filter=GET tickets)"
    "Corre todas las pruebas salvo las de seguridad": "run_tests(category=-security)"
    "testea los patrocinadores": "run_tests(endpoint_filter=patrocinadores)"
    "Prueba el vestuario y luego enséñame los defectos que ya están registrados": "run_tests(endpoint_filter=costumes); list_defects"
    "¿Qué rutas hay para los asientos?": "list_apis(endpoint_filter=seats)"
    "que tal salieron los pagos en la ultima ejecucion": "get_results(endpoint_filter=payments)"
    "A ver, muéstrame qué pasó las pruebas y qué falló": "get_results"
    "Abre incidencias para todos los hallazgos menos el 3": "create_defects(finding=1,2,4,5)"
    "explain failure 2 >> vale, reporta este como bug": "create_defects(finding=this)"
    "¿Cuáles son las incidencias que ya tenemos abiertas?": "list_defects"
    "hay pruebas que unas veces pasan y otras no?": "get_failure_trends"
    "Explícame el fallo de los ensayos": "explain_failure(finding=rehearsals)"
    "¿A qué se debe el último hallazgo de la lista?": "explain_failure(finding=last)"
    "Redacta una prueba para esta regla: no se puede devolver una entrada una vez empezada la función": "draft_scenario(rule=*)"
    "ejecuta el escenario de la noche de estreno": "run_scenario(name=opening night)"
    "Doy por bueno el escenario sold out show, apruébalo": "accept_scenario(name=sold out show)"
    "Dime qué escenarios de prueba tengo guardados": "list_scenarios"
    "¿Qué pasaría si probara los pagos en producción? Solo pregunto": "none"
    "genial, mil gracias, por hoy lo dejamos": "none"
