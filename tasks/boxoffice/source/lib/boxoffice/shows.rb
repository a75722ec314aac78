module Boxoffice
  module Shows
    STATUSES = %w[on_sale cancelled].freeze

    class << self
      def programme(status: nil)
        shows = Store.shows.select { |show| status.nil? || show.status == status }
        shows.sort_by { |show| [show.date, show.id] }
      end

      def create(fields)
        find_venue(fields[:venue_id])
        show = Store.shows.insert(status: "on_sale", **fields)
        Activity.record("show_created", show)
        show
      end

      # Orders keep the price at which they were placed.
      def update(show, changes)
        find_venue(changes[:venue_id]) if changes.key?(:venue_id)
        changes.each { |field, value| show[field] = value }
        Activity.record("show_changed", show) if changes.any?
        show
      end

      def cancel(show)
        raise Conflict.new("show_cancelled", "This show has been cancelled") if show.cancelled?

        show.status = "cancelled"
        Activity.record("show_cancelled", show)
        show.orders.select(&:paid?).each do |order|
          Mailer.cancellation(order)
          Orders.refund(order)
        end
        show
      end

      private

      def find_venue(id)
        Store.venues[id] or raise Invalid.new("There is no such venue", field: "venue_id")
      end
    end
  end
end
