module Boxoffice
  module Availability
    class << self
      # Walks every ticket ever issued.
      def seats_sold(show)
        Store.tickets.count { |ticket| !ticket.void? && ticket.order.show_id == show.id }
      end

      def seats_left(show)
        [show.venue.capacity - seats_sold(show), 0].max
      end

      def summary(show)
        sold = seats_sold(show)
        left = [show.venue.capacity - sold, 0].max
        {
          show_id: show.id,
          capacity: show.venue.capacity,
          sold: sold,
          left: left,
          price_cents: show.price_cents,
          bookable: !show.cancelled? && left.positive?
        }
      end
    end
  end
end
