# Model-labelled requests that the router learns from.
endpoints:
  - GET /stalls stalls listStalls
  - POST /stalls stalls createStall
  - GET /sellers sellers listSellers
  - PATCH /sellers/{id} sellers updateSeller
  - POST /deliveries deliveries createDelivery
  - DELETE /deliveries/{id} deliveries cancelDelivery
  - GET /prices prices listPrices
  - POST /contracts contracts createContract
  - GET /messages messages listMessages
scenarios: [late delivery, price change]
requests:
  German:
    Mach mal einen kompletten Testlauf: run_tests
    Teste bitte die Lieferungen: run_tests(endpoint_filter=deliveries)
    Die Verträge sind neu, kannst du sie überprüfen?: run_tests(endpoint_filter=contracts)
    Starte Negativtests für die Verkäufer: run_tests(category=negative, endpoint_filter=sellers)
    Prüfe die Berechtigungen bei den Nachrichten: run_tests(category=authorization, endpoint_filter=messages)
    Führe alle Tests aus, aber ohne die Preise: run_tests(exclude=prices)
    Teste die Preise nur lesend: run_tests(endpoint_filter=prices, read_only=yes)
    Welche Endpunkte gibt es für Lieferungen?: list_apis(endpoint_filter=deliveries)
    Was kam beim letzten Mal heraus?: get_results
    Welche Endpunkte schlagen immer wieder fehl?: get_failure_trends
    Erkläre mir Fehler Nummer zwei: explain_failure(finding=2)
    Erstelle Bugs für die fehlgeschlagenen Tests: create_defects
    Welche Szenarien gibt es?: list_scenarios
    Führe das Szenario zur Preisänderung aus: run_scenario(name=price change)
    Entwirf einen Test, dass ein Preis nie negativ sein darf: draft_scenario(rule=*)
    Teste die Raumschiffe: none
    Danke, das war alles: none
  Spanish:
    Quiero que pruebes la API entera: run_tests
    Prueba los vendedores: run_tests(endpoint_filter=sellers)
    Corre las pruebas de valores límite en los precios: run_tests(category=boundary, endpoint_filter=prices)
    Revisa la seguridad de los mensajes: run_tests(category=security, endpoint_filter=messages)
    Ejecuta todas las pruebas excepto las de entregas: run_tests(exclude=deliveries)
    Verifica los campos obligatorios de los contratos: run_tests(category=required_fields, endpoint_filter=contracts)
    Lista los endpoints de vendedores: list_apis(endpoint_filter=sellers)
    ¿Han pasado las pruebas?: get_results
    ¿Qué es lo que más falla últimamente?: get_failure_trends
    ¿Por qué falló la quinta?: explain_failure(finding=5)
    Reporta los errores como tickets: create_defects
    Muéstrame los defectos registrados: list_defects
    Lanza el escenario de la entrega tardía: run_scenario(name=late delivery)
    Escribe una prueba de que no se puede cancelar una entrega dos veces: draft_scenario(rule=*)
    ¿Para qué sirven las pruebas de esquema?: none
    Cuéntame un chiste: none
