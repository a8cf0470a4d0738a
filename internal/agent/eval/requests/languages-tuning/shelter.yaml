# Model-labelled requests that the router learns from.
endpoints:
  - GET /animals animals listAnimals
  - POST /animals animals createAnimal
  - GET /animals/{id}/vaccinations vaccinations listVaccinations
  - POST /adoptions adoptions adopt
  - DELETE /adoptions/{id} adoptions cancelAdoption
  - GET /volunteers volunteers listVolunteers
  - PUT /volunteers/{id} volunteers updateVolunteer
  - POST /donations donations donate
  - GET /appointments appointments listAppointments
scenarios: [double adoption, anonymous donation]
requests:
  German:
    Einmal alles durchprüfen, bitte: run_tests
    Könntest du die Spenden testen?: run_tests(endpoint_filter=donations)
    Bei den Terminen hat sich etwas geändert, lass die Tests dafür laufen: run_tests(endpoint_filter=appointments)
    Mach einen Sicherheitscheck der Tiere-Endpunkte: run_tests(category=security, endpoint_filter=animals)
    Probier fehlerhafte Daten bei den Adoptionen aus: run_tests(category=negative, endpoint_filter=adoptions)
    Starte die Schematests: run_tests(category=schema)
    Alles testen, nur die Spenden nicht: run_tests(exclude=donations)
    prüf mal PUT /volunteers/{id}: run_tests(endpoint_filter=PUT /volunteers/{id})
    Gib mir eine Übersicht aller Endpunkte: list_apis
    Welche Aufrufe gibt es zu den Impfungen?: list_apis(endpoint_filter=vaccinations)
    Zeig mir das Ergebnis von vorhin: get_results
    Ist beim letzten Durchlauf etwas schiefgegangen?: get_results
    Welche Fehler treten regelmäßig auf?: get_failure_trends
    Woran liegt der vierte Fehler?: explain_failure(finding=4)
    Mach aus den Fehlern bitte Tickets: create_defects
    Liste die gespeicherten Szenarien auf: list_scenarios
    Spiel das Szenario mit der anonymen Spende ab: run_scenario(name=anonymous donation)
    Ich brauche einen neuen Test dafür, dass eine Spende größer als null sein muss: draft_scenario(rule=*)
    Warte, führ jetzt keine Tests aus: none
    Wer hat gestern das Spiel gewonnen?: none
  Spanish:
    Pasa todos los tests, por favor: run_tests
    Necesito que pruebes las donaciones: run_tests(endpoint_filter=donations)
    He tocado lo de los voluntarios, ¿lo compruebas?: run_tests(endpoint_filter=volunteers)
    Busca vulnerabilidades en las adopciones: run_tests(category=security, endpoint_filter=adoptions)
    Haz pruebas negativas de las citas: run_tests(category=negative, endpoint_filter=appointments)
    Ejecuta los tests de concurrencia: run_tests(category=concurrency)
    Pruébalo todo salvo las vacunas: run_tests(exclude=vaccinations)
    Prueba los animales en modo de solo lectura: run_tests(endpoint_filter=animals, read_only=yes)
    Dime qué endpoints hay: list_apis
    ¿Qué rutas existen para los animales?: list_apis(endpoint_filter=animals)
    ¿Qué tal han ido los tests?: get_results
    Quiero ver el último informe: get_results
    ¿Cuáles son los fallos más repetidos?: get_failure_trends
    ¿A qué se debe el tercer error?: explain_failure(finding=3)
    Crea un ticket por cada fallo: create_defects
    ¿Qué incidencias hay ya abiertas?: list_defects
    Corre el escenario de la adopción doble: run_scenario(name=double adoption)
    Prepara un escenario para comprobar que una cita no puede estar en el pasado: draft_scenario(rule=*)
    De momento no pruebes nada: none
    ¿Cuál es la capital de Perú?: none
