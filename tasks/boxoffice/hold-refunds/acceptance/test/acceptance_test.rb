# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_cancelling_moves_no_money
    api :post, "/shows/4/cancel"

    assert_empty refunds
    assert_equal %w[ines@example.com karl@example.net], outbox.map(&:to)
  end

  def test_the_tickets_admit_nobody
    api :post, "/shows/4/cancel"
    api :post, "/tickets/14/scan"

    assert_operator last_response.status, :>=, 400
    assert_equal 0, api(:get, "/shows/4/availability")["sold"]
  end

  def test_the_tickets_are_not_sent_again
    api :post, "/shows/4/cancel"
    outbox.clear
    api :post, "/orders/5/resend"

    assert_empty outbox
  end

  def test_a_waiting_order_is_refunded_once
    api :post, "/shows/4/cancel"
    outbox.clear
    2.times { api :post, "/orders/5/refund" }

    assert_equal [[5, 3800]], refunds.map { |refund| [refund.order_id, refund.cents] }
    assert_equal ["ines@example.com"], outbox.map(&:to)
    assert_equal "refunded", api(:get, "/orders/5")["status"]
  end
end
