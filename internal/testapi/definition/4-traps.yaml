  /notes:
    get:
      operationId: listNotes
      summary: List your notes
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/page"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/NotePage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createNote
      summary: Write a note
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewNote"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteNotes
      summary: Delete the notes that match
      parameters:
        - {name: tag, in: query, schema: {type: string, examples: [urgent]}}
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /notes/recent:
    get:
      operationId: listRecentNotes
      summary: List your latest notes
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/NotePage"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /notes/bulk_delete:
    post:
      operationId: bulkDeleteNotes
      summary: Delete several notes
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NoteSelection"}}}}
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /notes/{noteId}:
    parameters: [{$ref: "#/components/parameters/noteId"}]
    get:
      operationId: getNote
      summary: Read a note
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteNote
      summary: Delete a note
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /tags:
    get:
      operationId: listTags
      summary: List your tags
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Tag"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createTag
      summary: Create a tag, or return the one of that name
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewTag"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Tag"}}}}
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Tag"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /tags/{tagId}:
    parameters: [{$ref: "#/components/parameters/tagId"}]
    get:
      operationId: getTag
      summary: Read a tag
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Tag"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    patch:
      operationId: renameTag
      summary: Rename a tag
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewTag"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Tag"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteTag
      summary: Delete a tag
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /variables:
    get:
      operationId: listVariables
      summary: List your variables
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Variable"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /variables/{key}:
    parameters: [{$ref: "#/components/parameters/key"}]
    get:
      operationId: getVariable
      summary: Read a variable
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Variable"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    put:
      operationId: setVariable
      summary: Create or replace a variable
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/VariableValue"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Variable"}}}}
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Variable"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteVariable
      summary: Delete a variable
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /monitors:
    get:
      operationId: listMonitors
      summary: List your monitors
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Monitor"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createMonitor
      summary: Create a monitor
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Monitor"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Monitor"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /monitors/{monitorId}:
    parameters: [{$ref: "#/components/parameters/monitorId"}]
    get:
      operationId: getMonitor
      summary: Read a monitor
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Monitor"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteMonitor
      summary: Delete a monitor
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /mutes:
    get:
      operationId: listMutes
      summary: List your mutes
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Mute"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createMute
      summary: Mute the monitors that match
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewMute"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Mute"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /mutes/{muteId}:
    parameters: [{$ref: "#/components/parameters/muteId"}]
    get:
      operationId: getMute
      summary: Read a mute
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Mute"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteMute
      summary: Delete a mute
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
  /groups:
    get:
      operationId: listGroups
      summary: List your groups
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Group"}}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    post:
      operationId: createGroup
      summary: Create a group of monitors
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewGroup"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
  /groups/{groupId}:
    parameters: [{$ref: "#/components/parameters/groupId"}]
    get:
      operationId: getGroup
      summary: Read a group
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}
        4XX: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteGroup
      summary: Delete a group
      responses:
        "204": {description: Done}
        4XX: {$ref: "#/components/responses/Refused"}
