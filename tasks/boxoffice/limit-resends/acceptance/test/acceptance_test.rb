# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  START = Time.utc(2031, 1, 5, 10, 40)

  def resend(order_id, minute)
    Boxoffice::Clock.stub(:now, START + minute * 60) { api :post, "/orders/#{order_id}/resend" }
  end

  def test_the_fourth_resend_in_an_hour_sends_nothing
    [0, 10, 25, 30, 59].each { |minute| resend(2, minute) }

    assert_equal 3, outbox.size
  end

  def test_each_order_has_its_own_allowance
    4.times { resend(2, 0) }
    resend(8, 0)

    assert_equal [*["tom.achebe@example.org"] * 3, "owen@example.org"], outbox.map(&:to)
  end

  def test_the_allowance_returns_one_resend_at_a_time
    [0, 30, 40, 50, 61, 62].each { |minute| resend(2, minute) }

    assert_equal 4, outbox.size
  end

  def test_the_purchase_mail_does_not_count
    order = Boxoffice::Clock.stub(:now, START) { buy(1, 1) }
    5.times { resend(order["id"], 1) }

    assert_equal 4, outbox.size
  end
end
