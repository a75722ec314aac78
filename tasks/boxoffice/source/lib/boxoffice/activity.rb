module Boxoffice
  # What happened lately, for the duty manager.
  module Activity
    class << self
      def record(kind, show, order = nil)
        Store.events.insert(kind: kind, subject: show.label, show_id: show.id, order_id: order&.id, at: Clock.stamp)
      end

      def latest_first
        Store.events.to_a.reverse
      end
    end
  end
end
