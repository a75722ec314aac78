# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_the_ids_of_one_campaign_are_unlike_each_other
    post "/campaigns/3/send"
    ids = mails.map(&:message_id)

    assert_equal 3, ids.size
    ids.combination(2) do |one, other|
      assert_operator one.chars.zip(other.chars).count { |a, b| a != b }, :>=, 3
    end
  end

  def test_the_old_recipe_finds_no_new_mail
    post "/campaigns/3/send"
    submit "/bounces", { message_id: "msg_0000000300000001", kind: "hard", detail: "550 made up" }

    assert_equal %w[sent sent sent], column("/campaigns/3/deliveries", "status")
  end

  def test_a_new_mail_can_bounce
    post "/campaigns/3/send"
    submit "/bounces", { message_id: mails.first.message_id, kind: "soft", detail: "452 mailbox full" }

    assert_equal %w[bounced sent sent], column("/campaigns/3/deliveries", "status")
  end

  def test_an_old_mail_can_still_bounce
    submit "/bounces", { message_id: "msg_0000000700000007", kind: "soft", detail: "452 mailbox full" }

    assert_equal %w[sent bounced], column("/campaigns/7/deliveries", "status")
  end
end
