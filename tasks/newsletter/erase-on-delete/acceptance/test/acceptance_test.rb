# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def everything
    [*Newsletter::Store.deliveries.all.map(&:to_h), read("/campaigns/2/deliveries"), read("/campaigns/2/report")].inspect
  end

  def test_nothing_of_the_subscriber_is_left
    delete "/subscribers/2"

    refute_match(/bruno/i, everything)
  end

  def test_a_late_bounce_brings_nothing_back
    delete "/subscribers/3"
    submit "/bounces", { message_id: "msg_0000000200000003", kind: "hard", detail: "550 plot17@example.net unknown" }

    refute_match(/plot17/, everything)
    assert_equal 1, read("/campaigns/2/report")["arrived"]
  end

  def test_other_subscribers_keep_their_details
    delete "/subscribers/2"

    assert_includes column("/campaigns/2/deliveries", "name"), "Hana Sato"
    assert_includes column("/campaigns/2/deliveries", "bounce_detail"), "550 m.oleary@example.org: user unknown"
  end

  def test_the_figures_do_not_move
    delete "/subscribers/2"
    delete "/subscribers/1"

    assert_equal [4, 2, 0.5], read("/campaigns/2/report").values_at("recipients", "arrived", "bounce_rate")
  end
end
