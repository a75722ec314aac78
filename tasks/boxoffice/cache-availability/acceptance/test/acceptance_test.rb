# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def availability(show_id)
    api :get, "/shows/#{show_id}/availability"
  end

  def counts_during(&block)
    calls = 0
    original = Boxoffice::Availability.method(:seats_sold)
    counting = lambda do |*arguments|
      calls += 1
      original.call(*arguments)
    end
    Boxoffice::Availability.stub(:seats_sold, counting, &block)
    calls
  end

  def test_an_unchanged_show_is_not_counted_again
    [1, 2].each { |id| availability(id) }
    sold = nil

    assert_equal(0, counts_during { sold = [1, 2, 1].map { |id| availability(id)["sold"] } })
    assert_equal [7, 2, 7], sold
  end

  def test_sales_and_refunds_show_at_once
    availability(2)
    buy(2, 3)
    assert_equal 5, availability(2)["sold"]

    api :post, "/orders/3/refund"
    assert_equal 3, availability(2)["sold"]
  end

  def test_changes_to_the_show_show_at_once
    availability(6)
    api :patch, "/shows/6", { venue_id: 3, price_cents: 700 }
    assert_equal [12, 700], availability(6).values_at("left", "price_cents")

    api :post, "/shows/6/cancel"
    assert_equal false, availability(6)["bookable"]
  end

  def test_a_reset_leaves_nothing_cached
    buy(2, 3)
    availability(2)
    Boxoffice::Store.reset!

    assert_equal 2, availability(2)["sold"]
  end

  def test_a_kiosk_may_keep_its_copy_for_five_seconds
    availability(1)

    assert_match(/max-age=5\b/, last_response.headers["Cache-Control"])
  end
end
