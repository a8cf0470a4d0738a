Feature: Triage

  Background:
    Given a project for the sample API

  Scenario Outline: a category finds only its own bug
    When its <category> tests have run
    Then the run has <outcome>
    And the field findings is <findings>

    Examples:
      | category        | outcome | findings |
      | required_fields | failed  | 1        |
      | schema          | failed  | 1        |
      | status_codes    | passed  | 0        |

  Scenario: a finding is filed once
    Given its schema tests have run
    When I file its findings
    And I file its findings
    Then the defects are:
      | number | status | finding.category |
      | 1      | open   | schema           |

  Scenario: a closed defect keeps its note
    Given its schema tests have run
    And I file its findings
    When I PATCH "/projects/${shop.id}/defects/1" with:
      | closed | true        |
      | note   | "by design" |
    Then the defects are:
      | number | status | note        |
      | 1      | closed | "by design" |

  Scenario: a dismissed finding fails no later run
    Given its schema tests have run
    When I dismiss its finding as "old clients expect a number"
    And its schema tests have run
    Then the run has passed
