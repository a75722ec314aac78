# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_every_subject_names_the_venue
    buy(4, 1)
    api :post, "/shows/4/cancel"

    assert_equal 7, outbox.size
    outbox.each { |mail| assert_includes mail.subject, "An Evening of Tango, 2031-04-11, Riverside Playhouse" }
  end

  def test_a_long_title_does_not_push_the_venue_out_of_the_subject
    api :patch, "/shows/1", { title: "T" * 80, venue_id: 3 }
    api :post, "/orders/2/resend"

    assert_includes outbox.last.subject, "2031-03-14, The Cellar at Mill Yard"
  end

  def test_the_ticket_mail_gives_the_address
    buy(1, 1)

    assert_includes outbox.last.body, "14 Market Row, Aldwick"
  end

  def test_the_refund_mail_gives_the_amount
    api :patch, "/shows/6", { price_cents: 1205 }
    api :post, "/orders/#{buy(6, 1)['id']}/refund"

    assert_includes outbox.last.body, "EUR 12.05"
  end
end
