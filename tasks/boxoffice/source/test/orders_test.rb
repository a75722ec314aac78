require "test_helper"

class OrdersTest < ApiTest
  def test_an_order_is_charged_and_mailed
    order = buy(2, 3)

    assert_equal 3, order["tickets"].size
    assert_equal [9450], Boxoffice::Payments.instructions.map(&:cents)
    assert_includes outbox.last.subject, "Müller"
  end

  def test_a_full_house_sells_no_more
    assert_equal "sold_out", buy(3, 1)["code"]
  end

  def test_a_refund_frees_the_seats_once
    2.times { api :post, "/orders/4/refund" }

    assert_equal [4800], refunds.map(&:cents)
    assert_equal 6, buy(3, 6)["tickets"].size
  end

  def test_tickets_can_be_sent_again
    api :post, "/orders/2/resend"

    assert_equal ["tom.achebe@example.org"], outbox.map(&:to)
  end

  def test_a_ticket_admits_once
    assert_equal "used", api(:post, "/tickets/1/scan")["status"]
    assert_equal "ticket_used", api(:post, "/tickets/1/scan")["code"]
  end

  def test_the_promoter_gets_what_is_left_after_commission
    assert_equal 14_784, api(:get, "/shows/1/settlement")["payout_cents"]
  end

  def test_the_latest_activity_comes_first
    order = buy(1, 1)

    assert_equal order["id"], api(:get, "/activity")["items"].first["order_id"]
  end
end
