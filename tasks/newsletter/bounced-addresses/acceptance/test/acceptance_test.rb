# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_a_dead_address_is_turned_away
    submit "/lists/4/subscribers", { email: "M.OLeary@example.org" }

    assert_operator last_response.status, :>=, 400
    assert_empty column("/lists/4/subscribers", "id")
    assert_empty mails
  end

  def test_a_new_hard_bounce_counts
    submit "/bounces", { message_id: "msg_0000000700000007", kind: "hard", detail: "550 no such user" }
    submit "/lists/4/subscribers", { email: "lotte@example.net" }

    assert_empty column("/lists/4/subscribers", "id")
  end

  def test_soft_bounces_and_people_who_left_may_subscribe
    addresses = %w[bruno@example.org dev.patel@example.com new@example.org]
    addresses.each { |email| submit "/lists/4/subscribers", { email: email } }

    assert_equal addresses, column("/lists/4/subscribers", "email")
  end
end
