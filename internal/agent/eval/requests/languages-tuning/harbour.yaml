# Model-labelled requests that the router learns from.
endpoints:
  - GET /berths berths listBerths
  - POST /berths berths addBerth
  - GET /berths/{id} berths showBerth
  - DELETE /berths/{id} berths dropBerth
  - GET /ships ships listShips
  - POST /ships ships enterShip
  - PUT /ships/{id} ships changeShip
  - DELETE /ships/{id} ships dropShip
  - GET /fees fees listFees
requests:
  German:
    Teste den Endpunkt, der ein Schiff anlegt: run_tests(endpoint_filter=Schiff)
    teste die Route, die einen Liegeplatz erstellt: run_tests(endpoint_filter=Liegeplatz)
    prüfe den Aufruf, der eine Gebühr anlegt: run_tests(endpoint_filter=Gebühr)
    Teste den Endpunkt, mit dem man eine Fracht ändert: run_tests(endpoint_filter=Fracht)
    teste das Anlegen einer Kaimauer: run_tests(endpoint_filter=Kaimauer)
    prüf das Erstellen eines Lotsen: run_tests(endpoint_filter=Lotsen)
    teste den Endpunkt zum Anlegen einer Boje: run_tests(endpoint_filter=Boje)
    Teste den Endpunkt, der ein ships anlegt: run_tests(endpoint_filter=POST /ships)
    teste die Route, die einen berths erstellt: run_tests(endpoint_filter=POST /berths)
    prüfe den Aufruf, der eine berth anlegt: run_tests(endpoint_filter=POST /berths)
    teste das Anlegen eines ship: run_tests(endpoint_filter=POST /ships)
    prüf das Erstellen einer berth: run_tests(endpoint_filter=POST /berths)
    teste den Endpunkt zum Anlegen von ships: run_tests(endpoint_filter=POST /ships)
    Teste den Endpunkt, der ein ship ändert: run_tests(endpoint_filter=PUT /ships/{id})
    teste das Aktualisieren eines ship: run_tests(endpoint_filter=PUT /ships/{id})
    teste den Endpunkt, der die berths auflistet: run_tests(endpoint_filter=GET /berths)
    alle Tests ohne die Schematests laufen lassen: run_tests(category=-schema)
    Lass alles ohne die Grenzwerttests laufen: run_tests(category=-boundary)
    alles testen außer Gebühren: run_tests(exclude=Gebühren)
    Erstelle ein Ticket für diesen Fehler: create_defects(finding=this)
    Erklär mir diesen Fehler: explain_failure
  Spanish:
    prueba el endpoint que crea un barco: run_tests(endpoint_filter=barco)
    comprueba la ruta que da de alta un muelle: run_tests(endpoint_filter=muelle)
    prueba la llamada que crea una tarifa: run_tests(endpoint_filter=tarifa)
    prueba el endpoint que actualiza una grúa: run_tests(endpoint_filter=grúa)
    prueba la creación de un amarre: run_tests(endpoint_filter=amarre)
    testea el endpoint para crear una escala: run_tests(endpoint_filter=escala)
    prueba el endpoint que crea un ship: run_tests(endpoint_filter=POST /ships)
    comprueba la ruta que da de alta un berth: run_tests(endpoint_filter=POST /berths)
    prueba la llamada que crea una berth: run_tests(endpoint_filter=POST /berths)
    prueba la creación de un ship: run_tests(endpoint_filter=POST /ships)
    testea el endpoint para crear ships: run_tests(endpoint_filter=POST /ships)
    prueba el endpoint que actualiza un ship: run_tests(endpoint_filter=PUT /ships/{id})
    prueba la modificación de un ship: run_tests(endpoint_filter=PUT /ships/{id})
    prueba el endpoint que lista los berths: run_tests(endpoint_filter=GET /berths)
    ¿Puedes probar los barcos y las tarifas?: run_tests(endpoint_filter=barcos,tarifas)
    ejecuta todo sin las pruebas de seguridad: run_tests(category=-security)
    Abre un defecto para este fallo: create_defects(finding=this)
    explícame este error: explain_failure
