@refunds
Feature: Refunds

  Background:
    Given a payment of 10 EUR

  Scenario Outline: a refund cannot exceed its payment
    When I refund <amount>
    Then the status is <status>

    Examples:
      | amount | status |
      | 10     | 201    |
      | 10.01  | 409    |

  Scenario: refunds add up
    When I refund 6
    And I POST "/payments/${pay.json.id}/refunds" with:
      | amount | 6 |
    Then the status is 409
    When I GET "/payments/${pay.json.id}/refunds"
    Then the response matches:
      """
      [{"amount": 6}]
      """
