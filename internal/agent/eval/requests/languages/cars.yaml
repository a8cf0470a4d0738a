# Model-labelled requests that nothing was adjusted to. If one of them leads to
# a change, move the file to the tuning part and write a new one.
endpoints:
  - GET /vehicles vehicles listVehicles
  - POST /vehicles vehicles createVehicle
  - GET /vehicles/{id} vehicles getVehicle
  - PUT /vehicles/{id} vehicles updateVehicle
  - DELETE /vehicles/{id} vehicles deleteVehicle
  - GET /customers customers listCustomers
  - POST /customers customers createCustomer
  - GET /customers/{id} customers getCustomer
  - DELETE /customers/{id} customers deleteCustomer
  - GET /quotes quotes listQuotes
  - POST /quotes quotes createQuote
  - GET /contracts contracts listContracts
  - POST /contracts contracts createContract
  - GET /contracts/{id} contracts getContract
  - GET /appointments appointments listAppointments
  - POST /appointments appointments createAppointment
  - DELETE /appointments/{id} appointments deleteAppointment
  - GET /repairs repairs listRepairs
  - POST /repairs repairs createRepair
  - GET /parts parts listParts
  - PATCH /parts/{id} parts updatePart
  - GET /warranties warranties listWarranties
  - POST /warranties warranties createWarranty
  - GET /invoices invoices listInvoices
scenarios: [cash purchase, expired warranty, fleet discount, trade-in bonus]
requests:
  german:
    "einmal die Fahrzeuge durchtesten bitte": "run_tests(endpoint_filter=vehicles)"
    "Prüf bei den Verträgen, ob man an die Daten anderer Nutzer rankommt": "run_tests(category=authorization, endpoint_filter=contracts)"
    "Ich bräuchte Schematests für Angebote und Rechnungen": "run_tests(category=schema, endpoint_filter=quotes,invoices)"
    "Starte alle Tests ohne Ersatzteile und Reparaturen": "run_tests(exclude=parts,repairs)"
    "Kunden testen, aber lösch bloß nichts": "run_tests(endpoint_filter=customers, exclude=DELETE)"
    "check mal ob die statuscodes bei den terminen stimmen": "run_tests(category=status_codes, endpoint_filter=appointments)"
    "Spiel für die Autos Anlegen, Lesen, Ändern und Löschen als Ablauf durch": "run_tests(category=workflow, endpoint_filter=vehicles)"
    "Führen Sie bitte die Tests für die Versicherungen aus.": "run_tests(endpoint_filter=Versicherungen)"
    "Zeig mir die Endpunkte für Garantien": "list_apis(endpoint_filter=warranties)"
    "welche DELETE-Routen hat die API eigentlich?": "list_apis(endpoint_filter=DELETE)"
    "War bei den Rechnungen vorhin alles grün?": "get_results(endpoint_filter=invoices)"
    "Ergebnisse anzeigen und dann Fehler 1 erklären": "get_results; explain_failure(finding=1)"
    "run all tests >> mach aus allen Befunden Bugtickets": "create_defects"
    "Nur die Befunde mit hohem Schweregrad als Defects erfassen": "create_defects(finding=high)"
    "Liste der bereits angelegten Defects, bitte": "list_defects"
    "Wird's im Vergleich zu früheren Läufen besser oder schlechter?": "get_failure_trends"
    "Erklär mir den Fehler bei den Ersatzteilen": "explain_failure(finding=parts)"
    "was bedeutet der Befund mit dem Kilometerstand?": "explain_failure(finding=Kilometerstand)"
    "Entwirf einen Test für die Regel: Ein verkauftes Auto darf in keinem neuen Angebot auftauchen": "draft_scenario(rule=*)"
    "Lass das Szenario zur abgelaufenen Garantie laufen": "run_scenario(name=expired warranty)"
    "trade-in bonus bitte ausführen": "run_scenario(name=trade-in bonus)"
    "Ich genehmige das Szenario Flottenrabatt": "accept_scenario(name=fleet discount)"
    "Haben wir schon Szenarien? Zeig mal her": "list_scenarios"
    "Leg dafür bitte noch keine Bugs an": "none"
    "Stell das Ziel auf staging.example.com um": "none"
  spanish:
    "échales una probada a los endpoints de citas": "run_tests(endpoint_filter=appointments)"
    "Mándales datos inválidos a los presupuestos a ver si aguantan": "run_tests(category=negative, endpoint_filter=quotes)"
    "Busca inyecciones SQL y cosas así en clientes": "run_tests(category=security, endpoint_filter=customers)"
    "necesito validar los campos obligatorios de garantías y contratos": "run_tests(category=required_fields, endpoint_filter=warranties,contracts)"
    "Ejecuta toda la batería, pero deja fuera las facturas": "run_tests(exclude=invoices)"
    "Prueba los repuestos sin escribir ni modificar nada": "run_tests(endpoint_filter=parts, read_only=yes)"
    "prueba el endpoint que da de alta un coche": "run_tests(endpoint_filter=POST /vehicles)"
    "run boundary tests for quotes >> ahora lo mismo con las reparaciones": "run_tests(category=boundary, endpoint_filter=repairs)"
    "Testeá los contratos y reportá los bugs que salgan": "run_tests(endpoint_filter=contracts); create_defects"
    "Lístame todos los endpoints disponibles": "list_apis"
    "¿hay rutas de alquileres?": "list_apis(endpoint_filter=alquileres)"
    "¿Pasaron las pruebas de vehículos?": "get_results(endpoint_filter=vehicles)"
    "dame los resultados de citas y facturas": "get_results(endpoint_filter=appointments,invoices)"
    "Levanta un defecto para el primero y el quinto": "create_defects(finding=1,5)"
    "registra como bug el fallo de las garantías": "create_defects(finding=warranties)"
    "¿Qué bugs llevamos reportados hasta ahora?": "list_defects"
    "¿Qué fallos son nuevos y cuáles se arreglaron desde las ejecuciones anteriores?": "get_failure_trends"
    "no entiendo el fallo 4, me lo aclaras?": "explain_failure(finding=4)"
    "¿Por qué se produjo este fallo?": "explain_failure"
    "Arma un escenario que verifique que el descuento de un presupuesto nunca supera el 15 %": "draft_scenario(rule=*)"
    "Corre el escenario de compra al contado": "run_scenario(name=cash purchase)"
    "acepta el borrador del escenario de garantía vencida": "accept_scenario(name=expired warranty)"
    "quiero ver la lista de escenarios": "list_scenarios"
    "Ejecuta el escenario guardado de cambio de neumáticos": "none"
    "No pruebes los clientes todavía, que están desplegando": "none"
