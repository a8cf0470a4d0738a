# Model-labelled requests that the router learns from.
endpoints:
  - GET /rooms rooms listRooms
  - POST /rooms rooms createRoom
  - GET /rooms/{id} rooms getRoom
  - DELETE /rooms/{id} rooms deleteRoom
  - GET /guests guests listGuests
  - POST /guests guests createGuest
  - PUT /guests/{id} guests updateGuest
  - GET /reservations reservations listReservations
  - POST /reservations reservations createReservation
  - DELETE /reservations/{id} reservations cancelReservation
  - GET /invoices invoices listInvoices
  - GET /invoices/{id} invoices getInvoice
  - POST /payments payments createPayment
scenarios: [late checkout, smoke]
requests:
  german:
    "Führ bitte alle Tests aus": "run_tests"
    "teste mal die Zimmer": "run_tests(endpoint_filter=rooms)"
    "Kannst du die Rechnungen und Zahlungen testen?": "run_tests(endpoint_filter=invoices,payments)"
    "Negativtests für die Reservierungen starten": "run_tests(category=negative, endpoint_filter=reservations)"
    "Prüf die Gäste-Endpunkte auf Sicherheitslücken": "run_tests(category=security, endpoint_filter=guests)"
    "alles testen außer Zahlungen": "run_tests(exclude=payments)"
    "Lass die Tests laufen, aber lösch nichts": "run_tests(exclude=DELETE)"
    "Teste die Gäste nur lesend, es darf nichts verändert werden": "run_tests(endpoint_filter=guests, read_only=yes)"
    "Teste den Endpunkt, der eine Reservierung anlegt": "run_tests(endpoint_filter=POST /reservations)"
    "Schematests für die Zimmer ausführen >> dasselbe für die Rechnungen": "run_tests(category=schema, endpoint_filter=invoices)"
    "Welche Endpunkte gibt es?": "list_apis"
    "zeig mir die Endpunkte für Gäste": "list_apis(endpoint_filter=guests)"
    "Was ist beim letzten Lauf fehlgeschlagen?": "get_results"
    "Sind die Tests für die Zahlungen durchgegangen?": "get_results(endpoint_filter=payments)"
    "Leg für alle Befunde Tickets an": "create_defects"
    "Erstelle Defects für 2 und 4": "create_defects(finding=2,4)"
    "Welche Bugs wurden schon gemeldet?": "list_defects"
    "Welche Tests schlagen immer wieder fehl?": "get_failure_trends"
    "Erklär mir Befund 3": "explain_failure(finding=3)"
    "Schreib einen Test dafür, dass ein Zimmer nicht doppelt gebucht werden kann": "draft_scenario(rule=*)"
    "Starte das Szenario late checkout": "run_scenario(name=late checkout)"
    "Welche Szenarien sind gespeichert?": "list_scenarios"
    "Bitte noch nichts ausführen": "none"
    "Die Rechnungen testen wir erst morgen": "none"
    "Wie funktionieren die Grenzwerttests?": "none"
  spanish:
    "Ejecuta todas las pruebas": "run_tests"
    "prueba las habitaciones": "run_tests(endpoint_filter=rooms)"
    "¿Puedes probar los huéspedes y las reservas?": "run_tests(endpoint_filter=guests,reservations)"
    "lanza pruebas de valores límite en los pagos": "run_tests(category=boundary, endpoint_filter=payments)"
    "Comprueba que las facturas rechazan peticiones sin token": "run_tests(category=authentication, endpoint_filter=invoices)"
    "pruébalo todo menos las facturas": "run_tests(exclude=invoices)"
    "Corre las pruebas en modo solo lectura": "run_tests(read_only=yes)"
    "prueba las reservas pero sin borrar nada": "run_tests(endpoint_filter=reservations, exclude=DELETE)"
    "Prueba el endpoint de aparcamiento": "run_tests(endpoint_filter=aparcamiento)"
    "haz pruebas negativas de los pagos >> lo mismo con las habitaciones": "run_tests(category=negative, endpoint_filter=rooms)"
    "¿Qué endpoints tiene la API?": "list_apis"
    "muéstrame las rutas de reservas": "list_apis(endpoint_filter=reservations)"
    "dame los resultados de la última ejecución": "get_results"
    "¿Pasaron las pruebas de habitaciones?": "get_results(endpoint_filter=rooms)"
    "Crea un defecto para este fallo": "create_defects(finding=this)"
    "abre incidencias para el 1 y el 3": "create_defects(finding=1,3)"
    "¿Qué defectos hay registrados?": "list_defects"
    "¿Vamos mejorando o empeorando respecto a ejecuciones anteriores?": "get_failure_trends"
    "¿Por qué falló el número 2?": "explain_failure(finding=2)"
    "Redacta un escenario: no se puede cancelar una reserva ya pagada": "draft_scenario(rule=*)"
    "ejecuta el escenario smoke": "run_scenario(name=smoke)"
    "lista los escenarios guardados": "list_scenarios"
    "No pruebes los pagos todavía": "none"
    "¿Qué pasaría si lanzo las pruebas en producción?": "none"
    "vale, muchas gracias": "none"
