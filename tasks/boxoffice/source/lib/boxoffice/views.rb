module Boxoffice
  module Views
    class << self
      def venue(venue)
        { id: venue.id, name: venue.name, address: venue.address, capacity: venue.capacity }
      end

      def show(show)
        {
          id: show.id,
          venue_id: show.venue_id,
          title: show.title,
          date: show.date,
          price_cents: show.price_cents,
          status: show.status
        }
      end

      def order(order)
        {
          id: order.id,
          show_id: order.show_id,
          name: order.name,
          email: order.email,
          total_cents: order.total_cents,
          status: order.status,
          placed_at: order.placed_at,
          tickets: order.tickets.map { |each| ticket(each) }
        }
      end

      def ticket(ticket)
        { id: ticket.id, order_id: ticket.order_id, status: ticket.status }
      end
    end
  end
end
