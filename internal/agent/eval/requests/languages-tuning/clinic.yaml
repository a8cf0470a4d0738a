# Model-labelled requests that the router learns from.
endpoints:
  - GET /patients patients listPatients
  - POST /patients patients createPatient
  - GET /patients/{id} patients getPatient
  - PUT /patients/{id} patients updatePatient
  - DELETE /patients/{id} patients deletePatient
  - GET /doctors doctors listDoctors
  - POST /doctors doctors createDoctor
  - GET /doctors/{id} doctors getDoctor
  - GET /appointments appointments listAppointments
  - POST /appointments appointments createAppointment
  - PATCH /appointments/{id} appointments updateAppointment
  - DELETE /appointments/{id} appointments deleteAppointment
  - GET /prescriptions prescriptions listPrescriptions
  - POST /prescriptions prescriptions createPrescription
  - GET /prescriptions/{id} prescriptions getPrescription
  - GET /invoices invoices listInvoices
  - POST /invoices invoices createInvoice
  - GET /invoices/{id} invoices getInvoice
  - GET /rooms rooms listRooms
  - PUT /rooms/{id} rooms updateRoom
  - GET /vaccinations vaccinations listVaccinations
  - POST /vaccinations vaccinations createVaccination
scenarios: [double booking, expired prescription, first visit, unpaid invoice]
requests:
  german:
    "Liste mir die Routen zu Rezepten und Impfungen auf": "list_apis(endpoint_filter=prescriptions,vaccinations)"
    "Hat die API Endpunkte für Räume?": "list_apis(endpoint_filter=rooms)"
    "kannst du kurz die Termine durchchecken?": "run_tests(endpoint_filter=appointments)"
    "Prüf, ob ein Nutzer an fremde Rechnungen rankommt": "run_tests(category=authorization, endpoint_filter=invoices)"
    "Bei den Ärzten bitte Statuscodes und Schema testen": "run_tests(category=status_codes,schema, endpoint_filter=doctors)"
    "Starte die Tests, aber Finger weg von Patienten und Rezepten": "run_tests(exclude=patients,prescriptions)"
    "Für Patienten einmal den ganzen Ablauf testen: anlegen, lesen, ändern, löschen": "run_tests(category=workflow, endpoint_filter=patients)"
    "von den Impfungen nur die GETs testen": "run_tests(endpoint_filter=GET vaccinations)"
    "Teste den Endpunkt, mit dem man einen Termin löscht": "run_tests(endpoint_filter=DELETE /appointments/{id})"
    "Jetzt bitte die Tests für Parkplätze starten": "run_tests(endpoint_filter=Parkplätze)"
    "teste Rechnungen >> nochmal, diesmal aber rein lesend": "run_tests(endpoint_filter=invoices, read_only=yes)"
    "Was ist vorhin bei den Rezepten rausgekommen?": "get_results(endpoint_filter=prescriptions)"
    "Zeig die Ergebnisse vom letzten Lauf und erklär mir dann Fehler 4": "get_results; explain_failure(finding=4)"
    "Leg für alles, was gefunden wurde, Fehlertickets an": "create_defects"
    "nur für den Befund zu den Ärzten ein Ticket aufmachen": "create_defects(finding=doctors)"
    "zeig mal die bisher erstellten Tickets": "list_defects"
    "Was schlägt auf Dauer am häufigsten fehl?": "get_failure_trends"
    "Woran liegt der zweite Fehler?": "explain_failure(finding=2)"
    "Schreib mir einen Testfall für die Regel, dass Termine nur bis 24 Stunden vorher storniert werden können": "draft_scenario(rule=*)"
    "Führ das Szenario Doppelbuchung aus": "run_scenario(name=double booking)"
    "lass bitte unpaid invoice laufen": "run_scenario(name=unpaid invoice)"
    "Das Szenario zum abgelaufenen Rezept kannst du genehmigen": "accept_scenario(name=expired prescription)"
    "Ich bräuchte eine Liste aller Szenarien": "list_scenarios"
    "Stell das Ziel auf staging.example.com um": "none"
    "super, danke dir, das mit den Terminen hat mir echt geholfen": "none"
  spanish:
    "dime todo lo que expone esta API": "list_apis"
    "Lístame las operaciones de facturas": "list_apis(endpoint_filter=invoices)"
    "dale una pasada de pruebas a las citas": "run_tests(endpoint_filter=appointments)"
    "Revisa si las recetas son vulnerables a inyección SQL": "run_tests(category=security, endpoint_filter=prescriptions)"
    "Comprueba que médicos rechace las peticiones sin token": "run_tests(category=authentication, endpoint_filter=doctors)"
    "testea pacientes pero no borres nada": "run_tests(endpoint_filter=patients, exclude=DELETE)"
    "Quiero que pruebes valores límite en salas y vacunas": "run_tests(category=boundary, endpoint_filter=rooms,vaccinations)"
    "Valida los campos obligatorios del endpoint que da de alta a un paciente": "run_tests(category=required_fields, endpoint_filter=POST /patients)"
    "Ejecuta todo dejando fuera las facturas y las recetas": "run_tests(exclude=invoices,prescriptions)"
    "corre los tests de ambulancias": "run_tests(endpoint_filter=ambulancias)"
    "Prueba las vacunas y registra los errores que salgan": "run_tests(endpoint_filter=vaccinations); create_defects"
    "¿Falló algo de médicos en la última tanda?": "get_results(endpoint_filter=doctors)"
    "muestra los resultados >> ¿y solo los de las citas?": "get_results(endpoint_filter=appointments)"
    "levanta un ticket para el primero y otro para el tercero": "create_defects(finding=1,3)"
    "explica el fallo 5 >> vale, repórtalo como bug": "create_defects(finding=this)"
    "¿Qué incidencias hemos abierto hasta ahora?": "list_defects"
    "hay pruebas inestables, de esas que fallan un día sí y otro no?": "get_failure_trends"
    "¿A qué se debe el fallo de las facturas?": "explain_failure(finding=invoices)"
    "no entiendo este error, ¿me lo explicas?": "explain_failure"
    "Ármame un escenario que verifique que solo un médico puede emitir recetas": "draft_scenario(rule=*)"
    "Lanza el escenario de la primera visita": "run_scenario(name=first visit)"
    "acepta el borrador de double booking": "accept_scenario(name=double booking)"
    "muéstrame qué escenarios hay": "list_scenarios"
    "Ejecuta el escenario de trasplante de riñón": "none"
    "La semana que viene probaremos las salas, por ahora déjalo": "none"
