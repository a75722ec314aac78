# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_the_request_mails_nobody
    post "/campaigns/3/send"

    assert_operator last_response.status, :<, 400
    assert_empty Newsletter::Mailer.sent
  end

  def test_the_queue_finishes_the_work
    post "/campaigns/3/send"

    assert_equal %w[bruno@example.org hana.sato@example.com plot17@example.net], mails.map(&:to).sort
    assert_equal ["sent", 3], read("/campaigns/3").values_at("status", "recipients")
    assert_equal mails.map(&:message_id).sort, column("/campaigns/3/deliveries", "message_id").sort
  end

  def test_a_second_press_sends_nothing_more
    2.times { post "/campaigns/3/send" }

    assert_equal 3, mails.size
  end
end
