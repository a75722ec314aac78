module Newsletter
  # A hard bounce means that the address does not exist; a soft one may clear up.
  module Bounces
    module_function

    def record(message_id:, kind:, detail:)
      delivery = Store.deliveries.where(message_id: message_id).first
      raise Problem.new(:not_found, "No such message") unless delivery
      return if delivery.bounce_kind == "hard"

      delivery.status = "bounced"
      delivery.bounce_kind = kind
      delivery.bounce_detail = detail
      Store.subscribers.find(delivery.subscriber_id)&.status = "unsubscribed" if kind == "hard"
    end
  end
end
