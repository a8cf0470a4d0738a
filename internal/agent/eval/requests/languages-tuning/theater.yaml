# Model-labelled requests that the router learns from.
endpoints:
  - GET /shows shows listShows
  - POST /shows shows createShow
  - GET /shows/{id}/seats seats listSeats
  - POST /reservations reservations reserve
  - DELETE /reservations/{id} reservations cancelReservation
  - GET /actors actors listActors
  - PUT /actors/{id} actors updateActor
  - GET /customers customers listCustomers
  - POST /vouchers vouchers createVoucher
  - GET /reviews reviews listReviews
scenarios: [sold out show, expired voucher]
requests:
  German:
    Lass bitte die komplette Testsuite laufen: run_tests
    Kannst du die Schauspieler-Endpunkte testen?: run_tests(endpoint_filter=actors)
    Ich habe an den Gutscheinen gearbeitet, bitte einmal durchtesten: run_tests(endpoint_filter=vouchers)
    Führe Sicherheitstests für die Kunden aus: run_tests(category=security, endpoint_filter=customers)
    Schick ungültige Eingaben an die Reservierungen: run_tests(category=negative, endpoint_filter=reservations)
    Prüfe die Grenzwerte bei den Sitzplätzen: run_tests(category=boundary, endpoint_filter=seats)
    Teste alles außer den Bewertungen: run_tests(exclude=reviews)
    teste POST /vouchers: run_tests(endpoint_filter=POST /vouchers)
    Welche Routen hat diese API?: list_apis
    Zeig mir die Endpunkte für Kunden: list_apis(endpoint_filter=customers)
    Wie ist der letzte Lauf ausgegangen?: get_results
    Sind alle Tests durchgelaufen?: get_results
    Was geht am häufigsten kaputt?: get_failure_trends
    Warum ist der dritte Test fehlgeschlagen?: explain_failure(finding=3)
    Leg für alle Fehler Tickets an: create_defects
    Welche Tickets wurden schon angelegt?: list_defects
    Starte das Szenario mit dem abgelaufenen Gutschein: run_scenario(name=expired voucher)
    Schreib ein Szenario dafür, dass ein Platz nicht doppelt reserviert werden kann: draft_scenario(rule=*)
    Bitte noch nichts starten: none
    Wie wird morgen das Wetter?: none
  Spanish:
    Lanza toda la batería de pruebas: run_tests
    ¿Puedes probar los endpoints de actores?: run_tests(endpoint_filter=actors)
    Acabo de cambiar las reseñas, pruébalas: run_tests(endpoint_filter=reviews)
    Ejecuta las pruebas de seguridad sobre los clientes: run_tests(category=security, endpoint_filter=customers)
    Manda datos no válidos a las reservas: run_tests(category=negative, endpoint_filter=reservations)
    Comprueba el esquema de los asientos: run_tests(category=schema, endpoint_filter=seats)
    Prueba todo menos los clientes: run_tests(exclude=customers)
    Haz las pruebas de autenticación: run_tests(category=authentication)
    ¿Qué operaciones ofrece la API?: list_apis
    Enséñame las rutas de las reservas: list_apis(endpoint_filter=reservations)
    ¿Cómo salió la última ejecución?: get_results
    Dame un resumen de los resultados: get_results
    ¿Qué endpoints fallan con más frecuencia?: get_failure_trends
    Explícame el cuarto fallo: explain_failure(finding=4)
    Abre incidencias para todo lo que ha fallado: create_defects
    ¿Qué escenarios tenemos guardados?: list_scenarios
    Ejecuta el escenario de la función agotada: run_scenario(name=sold out show)
    Redacta un escenario que compruebe que un vale no se puede usar dos veces: draft_scenario(rule=*)
    No ejecutes nada todavía: none
    Recomiéndame una película: none
